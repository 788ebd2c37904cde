#pragma once

namespace bivouac {

// Logs go to standard error: plain lines, or one JSON object a line with "time", "level" and "message".
void start_logging(bool json);

}  // namespace bivouac
