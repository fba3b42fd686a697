#include "ui/window/message_bar.h"

#include "core/base/warning_codes.h"
#include "ui/document/document.h"
#include "ui/panels/view_state.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"
#include "ui/window/notes_line.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

namespace cutpoint {
namespace {

/// A strip tinted by the weight of its message.
class MessageLine : public QWidget {
public:
    explicit MessageLine(Message::Kind kind) : kind_(kind) {}

protected:
    void paintEvent(QPaintEvent*) override {
        const Ink ink = kind_ == Message::Kind::Problem   ? Ink::FalseNegative
                        : kind_ == Message::Kind::Warning ? Ink::Positive
                                                          : Ink::Accent;
        QPainter painter(this);
        painter.fillRect(rect(), screenTheme().paper());
        painter.fillRect(0, 0, 4, height(), screenTheme().colour(ink));
        painter.setOpacity(0.12);
        painter.fillRect(rect(), screenTheme().colour(ink));
    }

private:
    Message::Kind kind_;
};

/// Warnings about the result come before those about the table.
bool doubtsTheResult(const Warning& warning) {
    static constexpr std::array codes{warning_codes::targetUnreachable, warning_codes::diverged,
                                      warning_codes::separation, warning_codes::leakage, warning_codes::notConverged};
    return std::ranges::count(codes, warning.code) > 0;
}

} // namespace

MessageBar::MessageBar(Document& document, const ViewState& viewState, QWidget* parent)
    : QFrame(parent), document_(document), viewState_(viewState), lines_(new QVBoxLayout),
      notesLine_(new NotesLine(document)) {
    setAccessibleName(tr("Messages"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(lines_);
    layout->addWidget(notesLine_);
    lines_->setSpacing(2);
    connect(&document, &Document::statusChanged, this, &MessageBar::refresh);
    connect(&document, &Document::cursorChanged, this, &MessageBar::refresh);
    connect(&viewState, &ViewState::presentingChanged, this, &MessageBar::refresh);
    connect(&viewState, &ViewState::resultsHiddenChanged, this, &MessageBar::refresh);
    connect(&document, &Document::opened, this, [this] {
        dismissed_.clear();
        expanded_ = false;
    });
    hide();
}

void MessageBar::announce(Message message) {
    if (message.kind == Message::Kind::News && message.button.isEmpty())
        QTimer::singleShot(6000, this, [this, message] {
            if (announced_ == message)
                clearAnnouncement();
        });
    announced_ = std::move(message);
    refresh();
}

void MessageBar::clearAnnouncement() {
    announced_.reset();
    refresh();
}

QStringList MessageBar::texts() const {
    QStringList all;
    for (const Message& message : shown_)
        all << message.text;
    return all;
}

void MessageBar::collectWarnings() {
    const RunPtr& run = document_.wholeRun();
    // While training goes on the last warnings stay, or the panels would jump at every edit.
    if (run && run->state == Run::State::Training)
        return;
    Warnings all = run ? run->warnings : document_.view().table ? document_.view().table->warnings : Warnings();
    if (document_.verdict().warning)
        all.insert(all.begin(), *document_.verdict().warning);
    // A decision may name a column or a class that only the coming run has.
    if (run && run->recipe != document_.experiment().recipe)
        std::erase_if(all, [](const Warning& warning) { return warning.code == warning_codes::decisionMisfit; });
    // Whoever asks for every epoch expects no convergence; the status line still says so.
    if (run && run->recipe.solver.tolerance == 0.0)
        std::erase_if(all, [](const Warning& warning) { return warning.code == warning_codes::notConverged; });
    // Every picture has blank corners.
    if (run && run->data->train.table->imageSize.isValid())
        std::erase_if(all, [](const Warning& warning) { return warning.code == warning_codes::constantColumn; });
    // Painted classes lie apart on purpose.
    if (run && run->recipe.data.example == Example::Canvas)
        std::erase_if(all, [](const Warning& warning) { return warning.code == warning_codes::leakage; });
    std::ranges::stable_partition(all, doubtsTheResult);
    warnings_.clear();
    notes_.clear();
    for (const Warning& warning : all) {
        if (warning.code.weight == WarningCode::Note)
            notes_.push_back(warning);
        else if (!dismissed_.contains(warning.message))
            warnings_.push_back({.kind = Message::Kind::Warning, .text = warning.message, .remedy = warning.remedy});
    }
}

void MessageBar::refresh() {
    constexpr std::size_t mostLines = 6;
    collectWarnings();
    std::vector<Message> wanted;
    if (announced_)
        wanted.push_back(*announced_);
    const std::optional<InputError>& problem = document_.problem();
    // A canvas that has too few rows is waiting to be painted: nothing has gone wrong.
    const View& view = document_.view();
    const bool waits = view.recipe.data.example == Example::Canvas && !view.run && !document_.problemIsRefusal();
    if (problem)
        wanted.push_back({.kind = waits ? Message::Kind::News : Message::Kind::Problem,
                          .text = problem->message(),
                          .remedy = problem->remedy()});
    else if (document_.outOfDate() && document_.activity() == Document::Activity::Idle)
        wanted.push_back({Message::Kind::News, tr("These results are out of date: they belong to earlier settings."),
                          tr("Train"), [this] { document_.train(); }});
    const bool quiet = viewState_.presenting() || viewState_.resultsHidden();
    const std::size_t available = quiet || problem ? 0 : warnings_.size();
    const std::size_t listed = std::min(available, expanded_ ? mostLines : 1);
    wanted.insert(wanted.end(), warnings_.begin(), warnings_.begin() + static_cast<std::ptrdiff_t>(listed));
    notesLine_->setNotes(quiet ? Warnings() : notes_);
    setVisible(!wanted.empty() || !notesLine_->isHidden());
    if (wanted == shown_ && folded_ == available - listed)
        return;

    shown_ = std::move(wanted);
    folded_ = available - listed;
    while (const std::unique_ptr<QLayoutItem> item{lines_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const Message& message : shown_) {
        QWidget* line = makeLine(message, &message == &shown_.back() && !expanded_ ? folded_ : 0);
        lines_->addWidget(line);
        line->show(); // now, or the bar would be measured without it
    }
}

QWidget* MessageBar::makeLine(const Message& message, std::size_t more) {
    auto* line = new MessageLine(message.kind);
    auto* layout = new QHBoxLayout(line);
    layout->setContentsMargins(12, 3, 4, 3);
    QLabel* text = wrappedLabel(withoutKeys(message.text));
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setFocusPolicy(Qt::NoFocus);
    layout->addWidget(text, 1);
    const auto addButton = [&](QAbstractButton* button, const QString& name, const std::function<void()>& action) {
        button->setAccessibleName(name);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QAbstractButton::clicked, this, action);
        layout->addWidget(button);
    };
    if (message.remedy)
        for (QPushButton* button : remedyButtons(*message.remedy, document_))
            layout->addWidget(button);
    if (message.action) {
        auto* remedy = new QPushButton(asButtonText(message.button));
        remedy->setObjectName("remedy");
        addButton(remedy, message.button, [this, message] {
            if (announced_ == message)
                clearAnnouncement();
            message.action();
        });
    }
    const auto toggle = [this] {
        expanded_ = !expanded_;
        refresh();
    };
    if (more > 0)
        addButton(new QPushButton(tr("%1 more").arg(more)), tr("Show all warnings"), toggle);
    else if (expanded_ && warnings_.size() > 1 && message == warnings_.front())
        addButton(new QPushButton(tr("Fewer")), tr("Show only the first warning"), toggle);
    if (message.kind == Message::Kind::Warning || announced_ == message ||
        (message.kind == Message::Kind::Problem && document_.problemIsRefusal()))
        addButton(iconButton("close", tr("Dismiss")), tr("Dismiss"), [this, message] { dismiss(message); });
    return line;
}

void MessageBar::dismiss(const Message& message) {
    if (message.onDismissal)
        message.onDismissal();
    if (announced_ == message)
        announced_.reset();
    else if (message.kind == Message::Kind::Problem)
        document_.dismissRefusal();
    else
        dismissed_.insert(message.text);
    refresh();
}

} // namespace cutpoint
