#pragma once

#include <string>
#include <string_view>

namespace bivouac {

// Schemas and statements are written once, as SQLite reads them.
std::string postgres_schema(std::string_view sqlite_schema);
std::string postgres_statement(std::string_view sqlite_statement);

// PostgreSQL refuses text with a zero byte or broken UTF-8. With those replaced, a search for it finds nothing.
std::string postgres_text(std::string_view text);

}  // namespace bivouac
