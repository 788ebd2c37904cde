#pragma once

#include "tests/rig/process.hpp"

namespace bivouac::test {

// A real PostgreSQL of the test's own, on loopback.
class PostgresCluster {
 public:
  PostgresCluster() { start(); }
  PostgresCluster(const PostgresCluster&) = delete;
  PostgresCluster& operator=(const PostgresCluster&) = delete;
  ~PostgresCluster();

  [[nodiscard]] std::string url(const std::string& database = "postgres") const;
  [[nodiscard]] const std::string& port() const { return port_; }
  void start();
  // With no checkpoint and no warning to its clients.
  void crash();

 private:
  Scratch scratch_;
  std::string port_ = free_port();
  std::unique_ptr<Program> program_;
};

// An empty database, in a cluster that lasts as long as the test program.
class ScratchDatabase {
 public:
  explicit ScratchDatabase(const std::string& settings = "");
  ScratchDatabase(const ScratchDatabase&) = delete;
  ScratchDatabase& operator=(const ScratchDatabase&) = delete;
  ~ScratchDatabase();

  std::string name;
  std::string port;
  std::string url;
};

// A database as the migrations leave it. It is lent again once it has been let go, which costs far less than a new one.
std::shared_ptr<ScratchDatabase> borrow_database();

}  // namespace bivouac::test
