// jemalloc reads its settings from this name, and any other allocator ignores it. Without a thread of its own, it gives
// freed memory back only while more is being asked for, so a server that has gone quiet keeps what a crowd used.
extern "C" {
const char* malloc_conf = "background_thread:true,max_background_threads:1,dirty_decay_ms:5000";
}
