#pragma once

#include <memory>

#include "server/club/notices/sender.hpp"
#include "server/club/notices/settings.hpp"
#include "server/net/delivery/sender_identity.hpp"

namespace bivouac {

// Throws, with words for the host, if they are wrong.
void check_notice_settings(const NoticeSettings& settings);

// Sends with libcurl, each message on a thread of its own. Dropping it breaks off what is under way, within about a
// second.
std::unique_ptr<NoticeSender> make_sender(Loop& loop, const NoticeSettings& settings, const SenderIdentity& identity);

}  // namespace bivouac
