// libFuzzer's entry. BIVOUAC_FUZZ_TARGET names the target, and its seeds are written into BIVOUAC_FUZZ_CORPUS.
#include <google/protobuf/stubs/logging.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/fuzz/targets/targets.hpp"

namespace {

// A large input takes as long as hundreds of small ones.
constexpr unsigned mutations_an_enlargement = 64;

const bivouac::test::FuzzTarget* target = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  google::protobuf::SetLogHandler(nullptr);
  const char* name = std::getenv("BIVOUAC_FUZZ_TARGET");
  const auto targets = bivouac::test::fuzz_targets();
  const auto found = std::ranges::find(targets, name == nullptr ? "" : name, &bivouac::test::FuzzTarget::name);
  if (found == targets.end()) throw std::runtime_error("BIVOUAC_FUZZ_TARGET names no target");
  target = &*found;
  if (const char* corpus = std::getenv("BIVOUAC_FUZZ_CORPUS")) {
    int number = 0;
    std::vector<std::string> seeds = target->seeds();
    if (target->large_seeds != nullptr) std::ranges::move(target->large_seeds(), std::back_inserter(seeds));
    for (const std::string& seed : seeds) {
      std::ofstream(std::filesystem::path(corpus) / std::to_string(++number), std::ios::binary) << seed;
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  target->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
  if (target->enlarge == nullptr || seed % mutations_an_enlargement != 0) return LLVMFuzzerMutate(bytes, size, room);
  const std::string large = target->enlarge({reinterpret_cast<const char*>(bytes), size}, seed);
  return large.copy(reinterpret_cast<char*>(bytes), room);
}
