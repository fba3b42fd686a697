#include "core/figures/mouse_hint.h"

#include <QStringList>

namespace cutpoint {
namespace {

constexpr QChar invisibleSeparator(0x2063);

} // namespace

QString mouseHint(const QString& words) {
    return words + invisibleSeparator;
}

QString withoutMouseHints(const QString& words) {
    QStringList parts = words.split(" · ");
    parts.removeIf([](const QString& part) { return part.contains(invisibleSeparator); });
    return parts.join(" · ");
}

} // namespace cutpoint
