#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bivouac {

class NoticeSender;
class Loop;

struct NoticeSettings {
  std::string smtp_url;  // empty if the server sends no mail
  std::string smtp_user;
  std::string smtp_password;
  std::string mail_from;
  std::string smtp_ca_file;
  bool smtp_without_tls = false;
  // Private addresses or ranges that a webhook may reach.
  std::vector<std::string> webhook_allow;
  // Without one, notices stay in their queues.
  std::function<std::unique_ptr<NoticeSender>(Loop&, const NoticeSettings&)> make_sender;
};

}  // namespace bivouac
