#pragma once

namespace bivouac {

// The name of a VFS that is SQLite's own, but for its writes to the log. SQLite makes two system calls for each page
// there, which cost more than all else in a commit; this gathers them until the sync.
//
// A connection that uses it needs synchronous = FULL, and cache_spill = OFF if another may write. Then every write is
// synced before the log is unlocked, so nobody else can tell.
const char* gathering_vfs();

}  // namespace bivouac
