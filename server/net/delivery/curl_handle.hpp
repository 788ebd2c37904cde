#pragma once

#include <curl/curl.h>

#include <array>
#include <atomic>
#include <string>

namespace bivouac {

// One libcurl handle, with what every transfer has in common.
class CurlHandle {
 public:
  CurlHandle(const std::string& url, const char* protocols, const std::atomic<bool>& stopping) {
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, protocols);
    set(CURLOPT_PROXY, "");  // whatever the environment says
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L);    // does not wait for a name server once it has given up
    set(CURLOPT_FORBID_REUSE, 1L);  // says goodbye while `stopping` still counts
    set(CURLOPT_ERRORBUFFER, detail_.data());
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFODATA, &stopping);
    const curl_xferinfo_callback should_stop = [](void* flag, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
      return *static_cast<const std::atomic<bool>*>(flag) ? 1 : 0;
    };
    set(CURLOPT_XFERINFOFUNCTION, should_stop);
  }
  CurlHandle(const CurlHandle&) = delete;
  CurlHandle& operator=(const CurlHandle&) = delete;
  ~CurlHandle() {
    curl_easy_cleanup(handle_);
    curl_slist_free_all(list_);
  }

  template <typename Value>
  void set(CURLoption option, Value value) {
    if (set_up_ == CURLE_OK) set_up_ = curl_easy_setopt(handle_, option, value);
  }
  curl_slist* listed(const std::string& line) { return list_ = curl_slist_append(list_, line.c_str()); }
  // Nothing is sent unless every option took effect.
  CURLcode perform() { return set_up_ == CURLE_OK ? curl_easy_perform(handle_) : set_up_; }
  template <typename Value>
  [[nodiscard]] Value info(CURLINFO what) const {
    Value value{};
    curl_easy_getinfo(handle_, what, &value);
    return value;
  }
  [[nodiscard]] const char* detail() const { return detail_.data(); }

 private:
  CURL* handle_ = curl_easy_init();
  curl_slist* list_ = nullptr;
  CURLcode set_up_ = CURLE_OK;
  std::array<char, CURL_ERROR_SIZE> detail_{};
};

}  // namespace bivouac
