#include "server/cli/main/flags.hpp"

namespace bivouac {

void add_notice_flags(CLI::App& serve, NoticeSettings& settings) {
  serve
      .add_option("--smtp-url", settings.smtp_url, "The mail server: smtp://HOST:587 for STARTTLS, or smtps://HOST:465")
      ->type_name("URL");
  serve.add_option("--mail-from", settings.mail_from, "The address that mail is sent from")->type_name("ADDRESS");
  serve.add_option("--smtp-user", settings.smtp_user, "The log-in at the mail server")->type_name("NAME");
  serve.add_option("--smtp-password", settings.smtp_password,
                   "Its password; other users can see a flag, so prefer the file or the environment");
  serve.add_option("--smtp-ca-file", settings.smtp_ca_file, "Trust these certificates for the mail server")
      ->type_name("FILE");
  serve.add_flag("--smtp-without-tls", settings.smtp_without_tls, "For a relay on this machine that needs no log-in");
  serve.add_option("--webhook-allow", settings.webhook_allow, "A private address or range that webhooks may reach")
      ->type_name("ADDRESS")
      ->delimiter(',');
}

}  // namespace bivouac
