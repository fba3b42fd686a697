#pragma once

#include <QtGlobal>

#include <clocale>
#include <string>

#ifdef Q_OS_MACOS
#include <xlocale.h>
#endif

namespace cutpoint {

#if defined(Q_OS_WIN)
constexpr const char* utf8LocaleName = ".utf8";
#elif defined(Q_OS_MACOS)
constexpr const char* utf8LocaleName = "en_US.UTF-8";
#else
constexpr const char* utf8LocaleName = "C.UTF-8";
#endif

/// While this lives, C libraries take this thread's text for UTF-8.
class Utf8Locale {
public:
    Q_DISABLE_COPY_MOVE(Utf8Locale)

#ifdef Q_OS_WIN
    Utf8Locale() { std::setlocale(LC_CTYPE, utf8LocaleName); }
    ~Utf8Locale() {
        std::setlocale(LC_CTYPE, before_.c_str());
        _configthreadlocale(scopeBefore_);
    }

private:
    int scopeBefore_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    std::string before_ = std::setlocale(LC_CTYPE, nullptr);
#else
    Utf8Locale() = default;
    ~Utf8Locale() { uselocale(before_); }

private:
    static inline const locale_t utf8_ = newlocale(LC_CTYPE_MASK, utf8LocaleName, nullptr);
    locale_t before_ = uselocale(utf8_);
#endif
};

} // namespace cutpoint
