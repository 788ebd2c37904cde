// Frames and requests that are wrong, and the life of a socket.
#include "server/base/gzip.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using namespace std::string_literals;

api::ServerFrame::Refused refusal_of(Client& client, const std::string& bytes, bool text) {
  client.pipe->send(bytes, text);
  return client.answer().refused();
}

TEST(Frames, BrokenJsonIsRefusedAndTheSocketGoesOn) {
  Server server;
  Client client(server, Wording::json);
  for (const char* broken :
       {"", "{", "[]", "null", "{}", R"({"join": 3})", R"({"ping": {}, "suggest": {}})", R"({"suggest": {}})"}) {
    EXPECT_EQ(refusal_of(client, broken, true).code(), "bad_request") << broken;
  }
  const auto unknown = refusal_of(client, R"({"submit": {"requestId": "r", "oder": {}}})", true);
  EXPECT_THAT(unknown.message(), HasSubstr("oder"));
  EXPECT_EQ(unknown.request_id(), "r");
  EXPECT_EQ(refusal_of(client, std::string(5000, '['), true).code(), "too_large");
  EXPECT_TRUE(client.ask(R"({"ping": {}})").has_pong());
}

TEST(Frames, BrokenProtobufIsRefusedAndTheSocketGoesOn) {
  Server server;
  Client client(server);
  const std::string ping = from_json<api::ClientFrame>(R"({"ping": {}})").SerializeAsString();
  EXPECT_THAT(refusal_of(client, "\xff\xff\xff", false).message(), HasSubstr("not a ClientFrame"));
  EXPECT_THAT(refusal_of(client, "", false).message(), HasSubstr("exactly one field"));
  EXPECT_THAT(refusal_of(client, ping + ping, false).message(), HasSubstr("exactly one field"));
  EXPECT_THAT(refusal_of(client, "\x42\x02\x78\x01"s, false).message(), HasSubstr("does not know"));
  EXPECT_EQ(refusal_of(client, "\x3a\x03\x0a\x01\xff"s, false).code(), "bad_request") << "chat that is not UTF-8";
  client.pipe->send(R"({"ping": {}})", true);
  EXPECT_TRUE(client.answer().has_pong()) << "answered in the kind of the first frame";
}

TEST(Frames, OneAtTheLimitIsReadAndOneOverItClosesWithTheReason) {
  Server server;
  Client client(server, Wording::json);
  std::string frame = R"({"ping": {}})";
  frame.resize(65'536, ' ');
  client.pipe->send(frame, true);
  EXPECT_TRUE(client.answer().has_pong());
  client.pipe->send(frame + " ", true);
  EXPECT_EQ(client.read_to_close(), "1009 A frame can have at most 65536 bytes.");
}

TEST(Frames, FramesSentTogetherAreAnsweredInOrder) {
  Server server;
  const Table table = server.start("tippecanoe");
  Client client(server, Wording::json, {{"Authorization", "Bearer " + table.tokens[0]}});
  client.send(R"({"join": {"side": "first-nations", "match": ")" + table.id() + "\"}}");
  client.send(R"({"submit": {"requestId": "r", "seq": 2, "order": {"endPhase": {}}}})");
  client.send(R"({"suggest": {}})");
  EXPECT_TRUE(client.answer().has_joined());
  EXPECT_TRUE(client.answer().has_accepted());
  EXPECT_TRUE(client.answer().has_suggestions());
}

TEST(Sockets, AQuietOneIsPingedAndASilentOneIsDropped) {
  Server server({"--ping-seconds", "1"});
  const Table table = server.start("tippecanoe");
  ClientSocket watcher(server.url, "/api/v1/ws", {}, patience);
  // It reads nothing more, so it answers no ping.
  const Client silent = Client::player(server, table, 0);
  watcher.send(R"({"join": {"match": ")" + table.id() + "\"}}", true);
  for (api::ServerFrame frame; !frame.has_presence() || frame.presence().connected_size() > 0;) {
    frame = from_json<api::ServerFrame>(watcher.receive().value().bytes);
  }
  // The watcher answered its pings, so it outlives a second silent socket too.
  const Client later = Client::player(server, table, 1);
  for (int presences = 0; presences < 2;)
    presences += from_json<api::ServerFrame>(watcher.receive().value().bytes).has_presence() ? 1 : 0;
  EXPECT_GE(watcher.pings_received(), 1);
}

TEST(Http, AWrongRequestGetsAnErrorThatNamesItsCause) {
  Server server;
  const std::string token = server.guest();
  EXPECT_EQ(server.get("/nothing").verdict(), "404 not_found");
  EXPECT_EQ(server.get("/matches/nothing").verdict(), "404 not_found");
  EXPECT_EQ(server.get("/ws").verdict(), "400 bad_request");
  EXPECT_EQ(server.get("/guests").verdict(), "405 bad_request");
  EXPECT_EQ(server.http("GET", "nonsense", {}, "").verdict(), "400 bad_request");
  EXPECT_EQ(server.post("/guests", "{").verdict(), "400 bad_request");
  EXPECT_EQ(server.post("/guests", "{\"name\": \"\xff\"}").verdict(), "400 bad_request");
  EXPECT_THAT(server.post("/guests", R"({"nmae": "Ann"})").message(), HasSubstr("nmae"));
  EXPECT_EQ(server.post("/matches", R"({"scenario": "tippecanoe"})").verdict(), "401 unauthorized");
  EXPECT_EQ(server.post("/matches", R"({"scenario": "tippecanoe"})", "wrong").verdict(), "401 unauthorized");
  EXPECT_THAT(server.post("/matches", R"({"scenario": "waterloo"})", token).message(), HasSubstr("tippecanoe"));
  const Answer option = server.post("/matches", R"({"scenario": "tippecanoe", "options": {"fog": true}})", token);
  EXPECT_EQ(option.verdict(), "400 bad_request");
  EXPECT_THAT(option.message(), HasSubstr("four_phases"));
  EXPECT_EQ(server.get("/me/matches", token).as<api::MatchList>().matches_size(), 0);
}

TEST(Http, ATargetIsReadAsBrowsersAndProxiesWriteIt) {
  Server server;
  for (const char* target :
       {"/?from=a|b", "/m/a^b?c={d}[]`\\", "/?50%&%zz", "/?caf\xc3\xa9", "http://club.example/m/a"})
    EXPECT_THAT(server.http("GET", target, {}, "").body, HasSubstr("<html")) << target;
  HttpRequest request;
  ASSERT_TRUE(parse_target("/a?name=A|n%20%", request));
  EXPECT_EQ(request.query.at("name"), "A|n %");
}

TEST(Http, SomeoneWhoOpensAWrongAddressGetsWordsAndNotJson) {
  Server server;
  const Answer answer = server.http("GET", "/assets/gone.js", {{"Accept", "text/html,application/xhtml+xml,*/*"}}, "");
  EXPECT_EQ(answer.status, 404);
  EXPECT_THAT(answer.headers.get("content-type"), HasSubstr("text/plain"));
  EXPECT_EQ(answer.body, "There is no such file.\n");
}

TEST(Http, SoDoesSomeoneWhoseRequestCannotBeRead) {
  Server server;
  const auto open = [&](const std::string& target, Headers headers, const std::string& body = "") {
    headers.emplace_back("Accept", "text/html,application/xhtml+xml,*/*");
    const Answer answer = server.http(body.empty() ? "GET" : "POST", target, headers, body);
    EXPECT_THAT(answer.headers.get("content-type"), HasSubstr("text/plain"));
    return std::to_string(answer.status) + " " + answer.body;
  };
  EXPECT_THAT(open("nonsense", {}), StartsWith("400 This address could not be read."));
  EXPECT_THAT(open("/", {{"Odd Name", "x"}}), StartsWith("400 This address"));
  EXPECT_THAT(open("/", {}, std::string(70'000, 'x')), StartsWith("413 That is more"));
  EXPECT_THAT(open("/" + std::string(600, 'x'), {}), StartsWith("414 This address is too long."));
  EXPECT_THAT(open("/", {{"Cookie", std::string(17'000, 'x')}}), StartsWith("431 Your browser sent more"));
  EXPECT_THAT(open("/?" + std::string(100'000, 'x'), {}), StartsWith("431 Your browser sent more"));
}

TEST(Http, ASharedAnswerIsUnpackedForAClientThatDoesNotTakeGzip) {
  Server server;
  const Table table = server.start("stoney-creek");
  Client::player(server, table, 0).submit(R"({"resign": {}})");
  const std::string target = "/api/v1" + table.route("/record");
  const Answer plain = server.http("GET", target, {}, "");
  const Answer zipped = server.http("GET", target, {{"Accept-Encoding", "gzip"}}, "");
  EXPECT_EQ(plain.as<api::Record>().steps_size(), 3);
  EXPECT_EQ(plain.headers.get("content-encoding"), "");
  EXPECT_EQ(zipped.headers.get("content-encoding"), "gzip");
  EXPECT_TRUE(gunzip(zipped.body) == plain.body);
  EXPECT_EQ(server.http("HEAD", target, {}, "").headers.get("content-length"), std::to_string(plain.body.size()));
}

TEST(Http, BodiesAndHeadersHaveLimits) {
  Server server;
  std::string body = R"({"name": "Ann"})";
  body.resize(65'536, ' ');
  EXPECT_EQ(server.post("/guests", body).verdict(), "ok");
  EXPECT_EQ(server.post("/guests", body + " ").verdict(), "413 too_large");
  EXPECT_EQ(server.http("GET", "/healthz", {{"X-Filler", std::string(16'000, 'x')}}, "").verdict(), "ok");
  EXPECT_EQ(server.http("GET", "/healthz", {{"X-Filler", std::string(17'000, 'x')}}, "").verdict(), "431 too_large");
}

TEST(Http, TheWebClientIsInTheBinary) {
  Server server;
  const Answer page = server.http("GET", "/m/some-match", {}, "");
  EXPECT_THAT(page.headers.get("content-type"), HasSubstr("text/html"));
  EXPECT_THAT(page.headers.get("content-security-policy"), HasSubstr("default-src 'self'"));
  const std::size_t start = page.body.find("/assets/", page.body.find("<script"));
  const std::string script = page.body.substr(start, page.body.find('"', start) - start);
  const Answer zipped = server.http("GET", script, {{"Accept-Encoding", "br, gzip"}}, "");
  EXPECT_EQ(zipped.headers.get("content-encoding"), "gzip");
  EXPECT_THAT(zipped.headers.get("cache-control"), HasSubstr("immutable"));
  EXPECT_GT(server.http("GET", script, {}, "").body.size(), zipped.body.size());
  EXPECT_EQ(server.http("HEAD", script, {}, "").status, 200);
  EXPECT_EQ(server.http("GET", "/assets/../index.html", {}, "").verdict(), "404 not_found");
}

}  // namespace
}  // namespace bivouac::test
