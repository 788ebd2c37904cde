#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "server/store/sqlite/connection.hpp"

namespace bivouac {

// Copies the database as it stands at one moment into a new, private file, waits for the disk, and reads the copy back
// to check it. It never overwrites. If it fails or is stopped, it throws DatabaseError and leaves no copy.
void make_checked_copy(SqliteConnection& from, const std::filesystem::path& copy, const std::stop_token& stop = {});

// For a copy's name, such as 2026-12-25T193000Z.
std::string time_in_file_name(std::chrono::system_clock::time_point time);
// How the names of a database's scheduled backups begin, and those of its rescued copies.
std::string backup_prefix(const std::filesystem::path& database);
std::string rescue_prefix(const std::filesystem::path& database);
// Of either kind, beside the database or in the folder.
std::optional<std::filesystem::path> newest_copy(const std::filesystem::path& database,
                                                 const std::filesystem::path& backup_folder);

}  // namespace bivouac
