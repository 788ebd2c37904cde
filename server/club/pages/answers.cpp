#include "server/club/pages/answers.hpp"

#include "server/base/gzip.hpp"
#include "server/base/secrets.hpp"

namespace bivouac {

PageAnswers renew_answers(PageAnswers answers, const PageSnapshot& snapshot) {
  for (auto& [whose, answer] : answers) {
    const auto& [reader, form] = whose;
    const auto message = snapshot.write(reader);
    std::string body = to_binary(*message);
    const std::uint64_t print = fingerprint(body);
    if (answer.body && answer.fingerprint == print) continue;
    if (form.json) body = to_json(*message);
    if (form.gzipped) body = gzip(body);
    answer = {message->GetDescriptor(), std::make_shared<const std::string>(std::move(body)), print};
  }
  return answers;
}

}  // namespace bivouac
