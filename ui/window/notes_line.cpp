#include "ui/window/notes_line.h"

#include "core/base/warning_codes.h"
#include "ui/document/document.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QJsonArray>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QStyleOption>
#include <QStylePainter>

#include <algorithm>

namespace cutpoint {
namespace {

/// A word or two for the line.
QString topicOf(const WarningCode& code) {
    using namespace warning_codes;
    const std::vector<std::pair<std::vector<WarningCode>, QString>> topics{
        {{guessedLabel}, NotesLine::tr("the label")},
        {{filteredRows}, NotesLine::tr("the filter")},
        {{countedRows}, NotesLine::tr("counts")},
        {{identifierColumn}, NotesLine::tr("identifiers")},
        {{textColumn, constantColumn, redundantColumn}, NotesLine::tr("columns set aside")},
        {{missingValues, missingCode, missingLabel, missingTime, formulaUndefined}, NotesLine::tr("missing cells")},
        {{groupedRows}, NotesLine::tr("rows kept together")},
        {{possibleCodes}, NotesLine::tr("possible codes")},
        {{mergedLevels, unseenLevel}, NotesLine::tr("levels")},
        {{fewHeldOut}, NotesLine::tr("few held-out rows")},
        {{automaticPenalty}, NotesLine::tr("the penalty")},
        {{chosenSheet, guessedHeader, optionLists, renamedColumn, skippedCells, skippedLines, totalsRow, unitsRow},
         NotesLine::tr("how the file was read")}};
    for (const auto& [codes, topic] : topics)
        if (std::ranges::count(codes, code) > 0)
            return topic;
    return NotesLine::tr("more");
}

/// A single button stands beside the text, and several below it.
QLayout* noteEntry(const Warning& note, const std::vector<QPushButton*>& buttons) {
    const bool below = buttons.size() > 1;
    auto* entry = new QBoxLayout(below ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    entry->setSpacing(below ? 4 : 12);
    entry->addWidget(wrappedLabel(withoutKeys(note.message)), 1);
    auto* actions = new QHBoxLayout;
    actions->setSpacing(4);
    if (below)
        actions->addStretch();
    for (QPushButton* button : buttons)
        actions->addWidget(button);
    entry->addLayout(actions);
    return entry;
}

} // namespace

std::vector<QPushButton*> remedyButtons(const Remedy& remedy, Document& document) {
    std::vector<QPushButton*> buttons;
    const auto add = [&](const Remedy& mend, const char* name) {
        constexpr int maxLetters = 24;
        auto* button = buttons.emplace_back(new QPushButton);
        const QFontMetrics metrics = button->fontMetrics();
        const QString fitted = metrics.elidedText(mend.label, Qt::ElideMiddle, maxLetters * metrics.averageCharWidth());
        button->setText(asButtonText(remedy.choices.isEmpty() ? mend.label : fitted));
        button->setObjectName(name);
        button->setAccessibleName(mend.label);
        button->setFocusPolicy(Qt::TabFocus);
        QObject::connect(button, &QPushButton::clicked, &document, [&document, mend] { document.applyRemedy(mend); });
    };
    for (qsizetype index = 0; index < remedy.choices.size(); ++index) {
        const QString& choice = remedy.choices[index];
        add({choice, remedy.key, remedy.value.isArray() ? remedy.value[index] : QJsonValue(choice)}, "choice");
    }
    if (!remedy.label.isEmpty())
        add(remedy.choices.isEmpty() ? remedy : Remedy{remedy.label, remedy.key}, "remedy");
    return buttons;
}

NotesLine::NotesLine(Document& document) : document_(document) {
    setObjectName("notes");
    setAccessibleName(tr("Notes"));
    setToolTip(tr("What Cutpoint decided about this table. Click to see and change it."));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &QAbstractButton::clicked, this, &NotesLine::openList);
    hide();
}

void NotesLine::setNotes(Warnings notes) {
    notes_ = std::move(notes);
    QStringList sentences;
    QStringList topics;
    for (const Warning& note : notes_) {
        sentences << withoutKeys(note.message);
        topics << topicOf(note.code);
    }
    topics.removeDuplicates();
    setText(topics.join("  ·  "));
    setAccessibleDescription(sentences.join(' '));
    setHidden(notes_.empty());
    update();
}

QSize NotesLine::sizeHint() const {
    return {0, fontMetrics().height() + 4};
}

void NotesLine::paintEvent(QPaintEvent*) {
    QStylePainter painter(this);
    const QString count = (notes_.size() == 1 ? tr("1 note") : tr("%1 notes").arg(notes_.size())) + " ▾  ";
    QRect area = rect().adjusted(12, 0, -4, 0);
    painter.setPen(palette().color(QPalette::Link));
    painter.drawText(area, Qt::AlignVCenter, count);
    area.setLeft(area.left() + fontMetrics().horizontalAdvance(count));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
    if (hasFocus()) {
        QStyleOptionFocusRect focus;
        focus.initFrom(this);
        painter.drawPrimitive(QStyle::PE_FrameFocusRect, focus);
    }
}

void NotesLine::openList() {
    auto* list = new QScrollArea(this);
    list->setObjectName("notes.list");
    list->setAccessibleName(accessibleName());
    list->setWindowFlag(Qt::Popup);
    list->setAttribute(Qt::WA_DeleteOnClose);
    list->setAttribute(Qt::WA_NoMouseReplay); // a second click on the line only closes it
    list->setCursor(Qt::ArrowCursor);
    list->setWidgetResizable(true);

    auto* entries = new QWidget;
    auto* layout = new QVBoxLayout(entries);
    layout->setSpacing(10);
    for (const Warning& note : notes_) {
        const auto buttons = note.remedy ? remedyButtons(*note.remedy, document_) : std::vector<QPushButton*>();
        // The list gives the focus back before a remedy moves it to a field.
        for (QPushButton* button : buttons)
            connect(button, &QPushButton::released, list, &QWidget::close);
        layout->addLayout(noteEntry(note, buttons));
    }
    list->setWidget(entries);

    const int frame = 2 * list->frameWidth();
    const QSize needed(entries->minimumSizeHint().width() + frame, entries->heightForWidth(width() - frame) + frame);
    list->resize(width(), std::min(needed.height(), 3 * window()->height() / 4));
    // In a list that just fits, each scroll bar would make the other necessary.
    if (needed.width() <= list->width())
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    if (needed.boundedTo(list->size()) == needed)
        list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->move(mapToGlobal(rect().bottomLeft()));
    list->show();
}

} // namespace cutpoint
