#include "ui/lessons/work_dialog.h"

#include "core/base/text.h"
#include "core/project/live_text.h"
#include "ui/lessons/lesson_widgets.h"
#include "ui/style/button_box.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace cutpoint {

WorkDialog::WorkDialog(Lesson lesson, QWidget* parent)
    : QDialog(parent), lesson_(std::move(lesson)), summary_(wrappedLabel()) {
    setWindowTitle(lesson_.isHandedIn() ? tr("Handed-in work") : tr("Hand in"));
    setAttribute(Qt::WA_DeleteOnClose);
    summary_->setObjectName("workSummary");
    auto* list = new QWidget;
    auto* entries = new QVBoxLayout(list);
    entries->setContentsMargins({});
    for (std::size_t index = 0; index < lesson_.steps.size(); ++index)
        if (lesson_.steps[index].isHomework())
            entries->addWidget(makeEntry(index));
    entries->addStretch();
    auto* scroller = new QScrollArea;
    scroller->setWidget(list);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);

    auto* layout = new QVBoxLayout(this);
    const QString title = isolated(lesson_.title);
    layout->addWidget(headingLabel(lesson_.isHandedIn() ? isolated(lesson_.student) + "  ·  " + title : title));
    layout->addWidget(summary_);
    layout->addWidget(scroller, 1);
    layout->addWidget(makeButtons());
    resizeForText(*this, {680, 520});
    showSummary({});
    judge();
}

QWidget* WorkDialog::makeEntry(std::size_t index) {
    const LessonStep& step = lesson_.steps[index];
    const QString number = QString::number(index + 1);
    const Entry& entry =
        entries_.emplace_back(index, wrappedLabel(liveText(step.text, {}, 0)), headingLabel(tr("Checking…")));
    entry.text->setForegroundRole(QPalette::PlaceholderText);
    entry.verdict->setObjectName("workVerdict" + number);
    entry.verdict->setHidden(step.goals.empty());
    QLabel* written = wrappedLabel(step.work.text.trimmed().isEmpty() ? tr("No answer was written.") : step.work.text);
    written->setObjectName("workWritten" + number);
    written->setTextInteractionFlags(Qt::TextSelectableByMouse);
    written->setHidden(!step.written);
    QPushButton* open = lessonButton("workOpen" + number, tr("Go to the step"), [this, index] {
        accept();
        Q_EMIT stepChosen(index);
    });
    open->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    auto* card = new Card;
    auto* layout = new QVBoxLayout(card);
    layout->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{
             row({headingLabel(number + ". " + isolated(step.title)), open}), entry.text, entry.verdict, written})
        layout->addWidget(part);
    return card;
}

QWidget* WorkDialog::makeButtons() {
    auto* buttons = new ButtonBox(lesson_.isHandedIn() ? QDialogButtonBox::Close : QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    if (lesson_.isHandedIn())
        return buttons;
    auto* name = new QLineEdit;
    name->setObjectName("workStudent");
    name->setAccessibleName(tr("Your name"));
    QPushButton* save = buttons->addButton(tr("Save the file to hand in…"), QDialogButtonBox::AcceptRole);
    save->setObjectName("workSave");
    save->setEnabled(false);
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    buttons->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(name, &QLineEdit::textChanged, save, [save](const QString& text) {
        save->setEnabled(!text.trimmed().isEmpty());
        save->setDefault(true);
    });
    connect(buttons, &QDialogButtonBox::accepted, this, [this, name] {
        accept();
        Q_EMIT handInWanted(name->text().simplified());
    });
    QMetaObject::invokeMethod(name, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    return row({new QLabel(name->accessibleName()), name, buttons});
}

void WorkDialog::judge() {
    worker_.start(
        [this](const Job& job) {
            Pipeline pipeline;
            int done = 0;
            for (const Entry& entry : entries_) {
                const WorkedStep worked = workedStep(lesson_, entry.index, pipeline, job);
                done += worked.verdict.done ? 1 : 0;
                worker_.post(job, [entry, text = worked.text, verdict = worked.verdict] {
                    entry.text->setText(text);
                    entry.verdict->setText(verdict.lines().join('\n'));
                    entry.verdict->setForegroundRole(verdict.done ? QPalette::Link : QPalette::WindowText);
                });
            }
            return done;
        },
        [this](int done) { showSummary(done); },
        [this](const InputError& error) { summary_->setText(error.message()); });
}

void WorkDialog::showSummary(std::optional<int> exercisesDone) {
    int exercises = 0;
    int asked = 0;
    int written = 0;
    for (const LessonStep& step : lesson_.steps) {
        exercises += step.goals.empty() ? 0 : 1;
        asked += step.written ? 1 : 0;
        written += step.written && !step.work.text.trimmed().isEmpty() ? 1 : 0;
    }
    QStringList parts;
    if (exercises > 0)
        parts << (exercisesDone ? tr("Exercises done: %1 of %2.").arg(*exercisesDone).arg(exercises)
                                : tr("Checking the exercises…"));
    if (asked > 0)
        parts << tr("Answers written: %1 of %2.").arg(written).arg(asked);
    summary_->setText(parts.join(' '));
}

} // namespace cutpoint
