#include "server/net/routes/call.hpp"

#include <algorithm>

#include "server/base/completion.hpp"
#include "server/net/requests/slow_work.hpp"
#include "server/net/routes/route.hpp"

namespace bivouac {
namespace {

constexpr const char* protobuf_type = "application/x-protobuf";

int status_of(Code code) {
  switch (code) {
    case Code::bad_request: return 400;
    case Code::unauthorized: return 401;
    case Code::forbidden: return 403;
    case Code::not_found: return 404;
    case Code::conflict:
    case Code::stale: return 409;
    case Code::too_large: return 413;
    case Code::illegal: return 422;
    case Code::rate_limited: return 429;
    case Code::unavailable: break;
  }
  return 503;
}

}  // namespace

HttpResponse error_response(const Problem& why) {
  api::Error error;
  error.set_code(std::string(name_of(why.code)));
  error.set_message(why.message);
  return {status_of(why.code), {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}}, to_json(error)};
}

std::string Call::parameter(const std::string& name) const {
  ensure(std::ranges::count(route.query, name) > 0, "a route lists its query parameters");
  const auto found = request.query.find(name);
  return found == request.query.end() ? "" : found->second;
}

bool Call::wants_json() const { return !request.headers.get("accept").contains(protobuf_type); }

HttpResponse Call::encode(const google::protobuf::Message& message) const {
  ensure(message.GetDescriptor() == route.answer, "a route gives the type of answer that it lists");
  if (wants_json()) return {200, {{"Content-Type", "application/json"}}, to_json(message)};
  return {200, {{"Content-Type", protobuf_type}}, to_binary(message)};
}

void Call::answer(HttpResponse response) {
  response.headers.emplace_back("Cache-Control", "no-store");
  response.headers.insert(response.headers.end(), extra_headers.begin(), extra_headers.end());
  done_(std::move(response));
}

void Call::answer_from_pool(std::function<HttpResponse()> write) {
  run_on_pool<HttpResponse>(context.loop, std::move(write), [self = shared_from_this()](Result<HttpResponse> response) {
    if (!self->failed(response)) self->answer(*std::move(response));
  });
}

void Call::answer_slowly(std::function<HttpResponse()> write) {
  const SlowWork slow{context, *slow_queue, visitor.address};
  const auto response = std::make_shared<HttpResponse>();
  const auto work = [response, write = std::move(write)]() -> Result<> {
    *response = write();
    return {};
  };
  slow.run_in_turn([slow, work](const Done<>& done) { slow.run_on_pool(work, done); },
                   [self = shared_from_this(), response](const Result<>& result) {
                     if (!self->failed(result)) self->answer(std::move(*response));
                   });
}

void Call::answer_with_page(const Result<PageSource>& source) {
  if (failed(source)) return;
  const auto send = [self = shared_from_this()](const Result<const PageAnswer*>& page) {
    if (self->failed(page)) return;
    ensure((*page)->type == self->route.answer, "a route gives the type of answer that it lists");
    self->answer(HttpResponse{.headers = {{"Content-Type", self->wants_json() ? "application/json" : protobuf_type}},
                              .gzipped = (*page)->body});
  };
  context.pages.ask(*source, {caller.id, {.json = wants_json()}, send});
}

void Call::set_cookie(const std::string& token) {
  if (!visitor.foreign_origin) extra_headers.emplace_back("Set-Cookie", session_cookie(token, visitor));
}

Done<> Call::reply_nothing() {
  return [self = shared_from_this()](const Result<>& result) {
    if (!self->failed(result)) self->answer(api::Nothing());
  };
}

Done<api::Session> Call::reply_with_cookie() {
  return [self = shared_from_this()](const Result<api::Session>& session) {
    if (self->failed(session)) return;
    self->set_cookie(session->token());
    self->answer(*session);
  };
}

}  // namespace bivouac
