#pragma once

#include <filesystem>
#include <memory>

#include "server/store/sql.hpp"

namespace bivouac {

// Opens the file for a server, making it if need be and bringing its schema up to date. Throws DatabaseError, with
// the file untouched, if it is not Bivouac's, is from a newer version, or is another server's. If its files are lost, a
// copy is saved in the backup folder, or else the file's own, the one above that, or the temporary one.
std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& file, const std::filesystem::path& backup_folder = {});

// Opens it for a command of the host's, also while a server has it open. It must exist, and be of this version.
std::unique_ptr<Sql> open_sqlite_beside_server(const std::filesystem::path& file);

// A database that lives as long as its connection.
std::unique_ptr<Sql> open_sqlite_in_memory();

// Copies the database as it stands at one moment, also while a server has it open, and checks the copy. Never
// overwrites.
void back_up_sqlite(const std::filesystem::path& file, const std::filesystem::path& copy);

}  // namespace bivouac
