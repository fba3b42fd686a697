#pragma once

#include <QString>

// Clinical words: sensitivity, PPV, NPV and cut-off. The program's own strings are rewritten as they are translated,
// before their arguments are filled in, so a user's text is never touched.

namespace cutpoint {

enum class Wording { Plain, Clinical };

Wording wording();
/// From now on, on every thread. Widgets get a LanguageChange event.
void setWording(Wording chosen);

/// Plain text of the program's own in the wording in force. Keys and `{placeholders}` stay as they are.
QString worded(const QString& text);
QString inClinicalWords(const QString& text);

/// A label for the middle of a sentence: "recall", but "PPV".
QString uncapitalised(const QString& label);

/// While this lives, its thread keeps one wording.
class FixedWording {
public:
    explicit FixedWording(Wording fixed);
    ~FixedWording();
    Q_DISABLE_COPY_MOVE(FixedWording)

private:
    const Wording* before_;
    Wording fixed_;
};

/// A table with translated text in it, made once for each wording. References to either stay valid.
template <auto make, Wording words>
const auto& madeIn() {
    static const auto table = [] {
        const FixedWording fixed(words);
        return make();
    }();
    return table;
}

template <auto make>
const auto& inCurrentWording() {
    return wording() == Wording::Clinical ? madeIn<make, Wording::Clinical>() : madeIn<make, Wording::Plain>();
}

} // namespace cutpoint
