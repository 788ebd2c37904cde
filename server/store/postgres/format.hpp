#pragma once

#include "server/store/postgres/connection.hpp"

namespace bivouac {

// Each throws DatabaseError, with nothing changed, if the database is from a newer version.

// Makes the tables or brings them up to date. Of servers that start together, one does it while the others wait.
void migrate_postgres(PgConnection& connection);
// Checks that the tables are this version's, and keeps them so for as long as the session lasts.
void hold_format(PgConnection& connection);
// Begins a transaction of any length, in which the tables are up to date and no server uses them.
void begin_alone(PgConnection& connection);

}  // namespace bivouac
