#include "ui/import/override_box.h"

#include <QWheelEvent>

namespace cutpoint {

OverrideBox::OverrideBox(const Choices& choices, const QString& value) {
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(24);
    setMaxVisibleItems(24);
    addItem(tr("Automatic"), QString());
    addChoices(choices);
    addChoices({{value, value}});
    setCurrentIndex(indexOf(value));
}

int OverrideBox::indexOf(const QString& value) const {
    return findData(value, Qt::UserRole, Qt::MatchFixedString);
}

void OverrideBox::addChoices(const Choices& choices) {
    for (const Choice& choice : choices)
        if (indexOf(choice.value) < 0)
            addItem(choice.name, choice.value);
}

void OverrideBox::showGuess(const QString& value) {
    if (currentIndex() != 0)
        return;
    const int index = indexOf(value);
    setItemText(0, value.isEmpty() ? tr("Automatic") : tr("Automatic: %1").arg(index < 0 ? value : itemText(index)));
}

void OverrideBox::wheelEvent(QWheelEvent* event) {
    if (hasFocus())
        QComboBox::wheelEvent(event);
    else
        event->ignore();
}

OverrideBox::Choices OverrideBox::encodings() {
    return {{"UTF-8", tr("Unicode (UTF-8)")},
            {"windows-1252", tr("Western European (Windows)")},
            {"macintosh", tr("Western European (Mac)")},
            {"IBM850", tr("Western European (DOS)")},
            {"windows-1250", tr("Central European (Windows)")},
            {"windows-1257", tr("Baltic (Windows)")},
            {"windows-1251", tr("Cyrillic (Windows)")},
            {"windows-1253", tr("Greek (Windows)")},
            {"windows-1254", tr("Turkish (Windows)")},
            {"windows-1255", tr("Hebrew (Windows)")},
            {"windows-1256", tr("Arabic (Windows)")},
            {"windows-874", tr("Thai (Windows)")},
            {"windows-1258", tr("Vietnamese (Windows)")},
            {"GB18030", tr("Chinese, simplified (GB)")},
            {"Big5", tr("Chinese, traditional (Big5)")},
            {"Shift_JIS", tr("Japanese (Shift JIS)")},
            {"windows-949", tr("Korean (Windows)")},
            {"UTF-16LE", tr("Unicode (UTF-16)")},
            {"UTF-16BE", tr("Unicode (UTF-16, big-endian)")}};
}

OverrideBox::Choices OverrideBox::separators() {
    return {{",", tr("Comma")}, {";", tr("Semicolon")}, {"\t", tr("Tab")},
            {"|", tr("Bar")},   {" ", tr("Spaces")},    {":", tr("Colon")}};
}

OverrideBox::Choices OverrideBox::decimalMarks() {
    return {{".", tr("Point (1,234.5)")}, {",", tr("Comma (1.234,5)")}};
}

OverrideBox::Choices OverrideBox::headers() {
    return {{"true", tr("Column names")}, {"false", tr("Data")}};
}

} // namespace cutpoint
