#pragma once

#include <string>

namespace bivouac {

struct SmtpRefusal {
  enum class Step { recipient, message, other };

  Step step;
  std::string reply;  // such as "550 5.1.1 User unknown", without the recipient's address
};

// Whether the mail can never go. If the fault may be in the host's settings, the mail must be there once they are
// mended.
bool is_final(const SmtpRefusal& refusal);

}  // namespace bivouac
