#include "server/club/cluster_poller.hpp"

namespace bivouac {

ClusterPoller::ClusterPoller(MatchContext& context, ClubStore& store, Matches& matches)
    : context_(context), store_(store), matches_(matches) {
  if (!context.store.shared()) return;
  store.query<std::int64_t>([](ClubTables& tables) { return tables.polls().last_rights_change(); },
                            [this](const Result<std::int64_t>& last) { last_rights_change_ = last.value_or(0); });
  context.store.change_hints.listen([this](const ChangeHint& hint) {
    if (hint.kind != ChangeHint::Kind::anything) return;
    check_rights();
    unchecked_ = matches_.all_loaded();
    if (!checking_) check_matches();
  });
  wait();
}

void ClusterPoller::wait() {
  timer_ = context_.loop.after(poll_interval, [this] {
    context_.store.change_hints.deliver({ChangeHint::Kind::anything, {}});
    wait();
  });
}

void ClusterPoller::check_rights() {
  using Changes = std::vector<RightsChange>;
  store_.query<Changes>(
      [after = last_rights_change_](ClubTables& tables) { return tables.polls().rights_changes_after(after); },
      [this](const Result<Changes>& changes) {
        if (!changes) return;
        for (const RightsChange& change : *changes) {
          last_rights_change_ = std::max(last_rights_change_, change.number);
          context_.store.change_hints.deliver({ChangeHint::Kind::rights, std::to_string(change.user)});
        }
      });
}

void ClusterPoller::check_matches() {
  std::vector<MatchKey> keys;
  std::vector<std::weak_ptr<Match>> batch;
  for (; !unchecked_.empty() && batch.size() < matches_a_batch; unchecked_.pop_back()) {
    if (const MatchPtr match = unchecked_.back().lock()) {
      keys.push_back(match->key());
      batch.emplace_back(match);
    }
  }
  checking_ = !batch.empty();
  if (!checking_) return;
  using MatchVersions = std::map<MatchKey, MatchVersion>;
  const auto read = [keys, server = context_.server, now = context_.loop.now()](ClubTables& tables) {
    return tables.polls().versions(keys, server, now, now + attendance_lease);
  };
  store_.read<MatchVersions>(read, [this, batch](Result<MatchVersions> versions) {
    if (!versions) unchecked_.clear();
    for (const auto& held : batch) {
      if (const MatchPtr match = held.lock(); match && versions) match->compare_with((*versions)[match->key()]);
    }
    check_matches();
  });
}

}  // namespace bivouac
