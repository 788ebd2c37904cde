#pragma once

#include <map>
#include <utility>

#include "server/club/pages/page.hpp"

namespace bivouac {

using PageAnswers = std::map<std::pair<PageReader, PageForm>, PageAnswer>;

// Brings each answer up to date. One whose content is as it was keeps its body, which is most of the cost.
PageAnswers renew_answers(PageAnswers answers, const PageSnapshot& snapshot);

}  // namespace bivouac
