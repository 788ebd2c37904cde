#include "server/net/routes/device_name.hpp"

#include <initializer_list>
#include <utility>

namespace bivouac {
namespace {

using AgentSigns = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string first_sign_in(std::string_view user_agent, AgentSigns signs) {
  for (const auto& [sign, name] : signs) {
    if (user_agent.contains(sign)) return std::string(name);
  }
  return "";
}

}  // namespace

// Each claims also to be those that follow it, so the order matters.
std::string device_name(const HttpRequest& request) {
  const std::string user_agent = request.headers.get("user-agent");
  const std::string browser = first_sign_in(user_agent, {{"Edg", "Edge"},
                                                         {"OPR/", "Opera"},
                                                         {"Firefox/", "Firefox"},
                                                         {"FxiOS/", "Firefox"},
                                                         {"Chrome/", "Chrome"},
                                                         {"CriOS/", "Chrome"},
                                                         {"Safari/", "Safari"}});
  const std::string system = first_sign_in(user_agent, {{"Android", "Android"},
                                                        {"iPhone", "iPhone"},
                                                        {"iPad", "iPad"},
                                                        {"CrOS", "ChromeOS"},
                                                        {"Windows", "Windows"},
                                                        {"Macintosh", "macOS"},
                                                        {"Linux", "Linux"}});
  if (browser.empty()) return "A program";
  return system.empty() ? browser : browser + " on " + system;
}

}  // namespace bivouac
