#include "tests/rig/process.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "server/base/secrets.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

constexpr Millis poll_pause{5};

class RealPipe final : public Pipe {
 public:
  RealPipe(const Url& url, const Headers& headers) : socket_(url, "/api/v1/ws", headers, patience) {}

  void send(const std::string& bytes, bool text) override { socket_.send(bytes, text); }
  std::optional<ClientSocket::Message> receive() override { return socket_.receive(); }
  [[nodiscard]] std::string farewell() const override {
    return fmt::format("{} {}", socket_.close_code(), socket_.close_reason());
  }

 private:
  ClientSocket socket_;
};

}  // namespace

void wait_for(const std::function<bool()>& holds, const char* what) {
  for (Millis waited{}; !holds(); waited += poll_pause) {
    if (waited > patience) throw std::runtime_error(fmt::format("waited in vain for {}", what));
    std::this_thread::sleep_for(poll_pause);
  }
}

Url address_after(const std::string& text, const std::string& words) {
  const std::size_t start = text.find("http://", text.find(words));
  return parse_url(text.substr(start, text.find_first_of("\"\n", start) - start)).value();
}

Scratch::Scratch() : folder_(std::filesystem::temp_directory_path() / ("bivouac-" + random_word(12))) {
  std::filesystem::create_directory(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string free_port() {
  const int probe = ::socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  const bool bound = ::bind(probe, any, size) == 0 && ::getsockname(probe, any, &size) == 0;
  ::close(probe);
  if (!bound) throw std::runtime_error("no port is free");
  return std::to_string(ntohs(address.sin_port));
}

#ifdef BIVOUAC_SANITIZED
Program::Program(const Words& arguments) : Program(BIVOUAC_BINARY "_sanitized", arguments) {}
#else
Program::Program(const Words& arguments) : Program(BIVOUAC_BINARY, arguments) {}
#endif

Program::Program(const std::string& file, const Words& arguments) {
  Words words{file};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const std::string output = scratch_.write("output", "");
  const std::string errors = scratch_.write("errors", "");
  const std::string folder = scratch_.path();

  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open(output.c_str(), O_WRONLY | O_APPEND), STDOUT_FILENO);
  dup2(open(errors.c_str(), O_WRONLY | O_APPEND), STDERR_FILENO);
  // The test's own sockets must close when the test closes them.
  closefrom(STDERR_FILENO + 1);
  if (chdir(folder.c_str()) == 0) execv(argv[0], argv.data());
  _exit(127);
}

Program::~Program() {
  if (status_) return;
  ::kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Program::running() {
  if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

int Program::wait() {
  wait_for([this] { return !running(); }, "the program to end");
  return *status_;
}

int Program::stop(int signal) {
  if (running()) ::kill(pid_, signal);
  return wait();
}

std::string Program::output() const { return read_file(scratch_.path("output")); }
std::string Program::errors() const { return read_file(scratch_.path("errors")); }

Finished run_bivouac(const Words& arguments) {
  Program program(arguments);
  const int status = program.wait();
  return {status, program.output(), program.errors()};
}

Server::Server(Words flags, const std::string& db)
    : db(db.empty() ? scratch.path("games.db") : db), flags(std::move(flags)) {
  launch();
}

Server::~Server() {
  try {
    if (program) {
      EXPECT_EQ(program->stop(SIGTERM), 0) << program->errors();
    }
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

void Server::launch() {
  Words arguments{"serve", "--db", db, "--listen", "127.0.0.1:" + (url.port.empty() ? "0" : url.port)};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  program = std::make_unique<Program>(arguments);
  const auto said = [this] { return program->output() + program->errors(); };
  wait_for([&] { return said().contains("Games are kept") || !program->running(); }, "the server");
  if (!program->running()) throw std::runtime_error("the server did not start: " + program->errors());
  url = address_after(said(), "serving at");
}

void Server::kill() {
  EXPECT_EQ(program->stop(SIGKILL), 128 + SIGKILL) << program->errors();
  program.reset();
}

Answer Remote::http(const std::string& method, const std::string& target, const Headers& headers,
                    const std::string& body) {
  return {http_request(url, method, target, headers, body, patience)};
}

std::unique_ptr<Pipe> Remote::connect(const Headers& headers) { return std::make_unique<RealPipe>(url, headers); }

}  // namespace bivouac::test
