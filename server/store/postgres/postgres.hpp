#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "server/store/sql.hpp"

namespace bivouac {

bool is_postgres_url(std::string_view db);

// Which of the database's sessions is a server's own just now, so that it need not hear what it said itself.
using OwnSession = std::shared_ptr<std::atomic<int>>;

// Opens it for a server, bringing its schema up to date. Once open, it reconnects at the start of a transaction.
// Both throw DatabaseError if it cannot be reached, or is from a newer version.
std::unique_ptr<Sql> open_postgres(const std::string& url, OwnSession own = {});
// Opens it for a command of the host's. It must be of this version.
std::unique_ptr<Sql> open_postgres_beside_servers(const std::string& url);

// Listens for the other servers' hints, and calls `hear` on a thread of its own. Since they are lost while it is cut
// off, it gives `outage` when that begins, and `anything` each time that it has begun to listen.
class PgListener {
 public:
  using Hear = std::function<void(std::vector<ChangeHint>)>;

  PgListener(std::string url, OwnSession own, Hear hear);

 private:
  void listen(const std::stop_token& stop);

  std::string url_;
  OwnSession own_;
  Hear hear_;
  bool cut_off_ = false;
  std::jthread thread_;
};

// As a NOTIFY carries them.
std::string payload_of(const std::vector<ChangeHint>& hints);
std::vector<ChangeHint> hints_in(std::string_view payload);

}  // namespace bivouac
