// Pure functions: nothing here opens a socket or looks a name up.
#include <gmock/gmock.h>

#include "server/net/delivery/address_guard.hpp"

namespace bivouac::test {
namespace {

std::string url_verdict(const std::string& url, const std::vector<std::string>& allowed = {}) {
  const auto checked = checked_webhook_url(url, allowed);
  return checked ? "ok" : std::string(name_of(checked.error().code));
}

TEST(WebhookGuard, RefusesBothEndsOfEachSpecialRange) {
  for (const char* address :
       {"0.0.0.0",     "0.255.255.255",   "10.0.0.0",    "10.255.255.255",  "100.64.0.0", "100.127.255.255",
        "127.0.0.0",   "127.255.255.255", "169.254.0.0", "169.254.255.255", "172.16.0.0", "172.31.255.255",
        "192.168.0.0", "192.168.255.255", "198.18.0.0",  "198.19.255.255",  "224.0.0.0",  "255.255.255.255",
        "192.0.0.8",   "192.0.2.1",       "203.0.113.1", "198.51.100.1"})
    EXPECT_FALSE(is_public_address(address)) << address;
}

TEST(WebhookGuard, PassesTheNeighboursOfThoseRanges) {
  for (const char* address :
       {"1.0.0.0", "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "126.255.255.255", "128.0.0.0",
        "169.253.255.255", "169.255.0.0", "172.15.255.255", "172.32.0.0", "192.167.255.255", "192.169.0.0",
        "223.255.255.255", "2001:200::", "2a00::"})
    EXPECT_TRUE(is_public_address(address)) << address;
}

TEST(WebhookGuard, RefusesSpecialIPv6AndEveryWrappingOfIPv4) {
  for (const char* address : {"::",
                              "::1",
                              "fe80::1",
                              "fe80::1%eth0",
                              "fc00::1",
                              "fd12::1",
                              "fec0::1",
                              "ff02::1",
                              "::ffff:127.0.0.1",
                              "::ffff:a00:1",
                              "::127.0.0.1",
                              "::ffff:0:a00:1",
                              "64:ff9b::a00:1",
                              "64:ff9b:1::1",
                              "2002:a00:1::",
                              "2001::a00:1",
                              "2001:db8::1",
                              "100::1",
                              "",
                              "a name"})
    EXPECT_FALSE(is_public_address(address)) << address;
}

TEST(WebhookGuard, TheHostAllowsOnlyWhatTheyName) {
  const std::vector<std::string> allowed{"192.168.1.0/24", "::1"};
  EXPECT_TRUE(may_connect("192.168.1.255", false, allowed));
  EXPECT_TRUE(may_connect("::ffff:192.168.1.7", true, allowed));
  EXPECT_TRUE(may_connect("::1", false, allowed));
  EXPECT_FALSE(may_connect("192.168.2.0", true, allowed));
  EXPECT_FALSE(may_connect("127.0.0.1", true, allowed));
  EXPECT_TRUE(may_connect("11.0.0.0", true, allowed));
  EXPECT_FALSE(may_connect("11.0.0.0", false, allowed)) << "the public internet needs TLS";
}

TEST(WebhookGuard, SeesThroughEachWayOfWritingAnAddress) {
  for (const std::string host : {"127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "0", "[::1]",
                                 "[::ffff:7f00:1]", "localhost", "LOCALHOST.", "a.localhost", "10.0.0.1:8443"})
    EXPECT_EQ(url_verdict("https://" + host + "/hook"), "forbidden") << host;
  EXPECT_EQ(url_verdict("http://127.0.0.1:9/hook", {"127.0.0.1"}), "ok");
}

TEST(WebhookGuard, TakesOnlyAWholeHttpsUrl) {
  for (const char* url : {"", "chat.example/hook", "http://chat.example/hook", "file:///hook", "smtp://chat.example",
                          "gopher://chat.example", "https://me:pw@chat.example/", "https://chat.example/a b",
                          "https://chat.example/a\r\nHost: b", "https://"})
    EXPECT_EQ(url_verdict(url), "bad_request") << url;
  std::string longest = "https://chat.example/";
  longest.resize(max_webhook_url_bytes, 'a');
  EXPECT_EQ(url_verdict(longest), "ok");
  EXPECT_EQ(url_verdict(longest + "a"), "too_large");
  EXPECT_EQ(checked_webhook_url(" HTTPS://chat.example/x ", {})->url, "https://chat.example/x");
}

}  // namespace
}  // namespace bivouac::test
