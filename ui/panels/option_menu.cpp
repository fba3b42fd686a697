#include "ui/panels/option_menu.h"

#include "core/base/text.h"
#include "ui/panels/flat_button.h"
#include "ui/style/widgets.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QStringListModel>
#include <QStringMatcher>
#include <QVBoxLayout>
#include <QWidgetAction>

namespace cutpoint {
namespace {

constexpr std::size_t mostMenuEntries = 16;

QStringList currentNames(const OptionSpec& option) {
    return option.multiple ? option.current.split(',', Qt::SkipEmptyParts) : QStringList{option.current};
}

/// The option's value after a click on one choice.
QString valueAfter(const OptionSpec& option, const QString& name) {
    if (!option.multiple)
        return name;
    QStringList names = currentNames(option);
    if (!names.removeOne(name))
        names.append(name);
    return names.join(',');
}

/// A search box over a list. The arrows and Enter work from the box.
class ChoiceSearch : public QWidget {
public:
    ChoiceSearch(OptionSpec option, std::function<void(const QString&)> chosen)
        : option_(std::move(option)), chosen_(std::move(chosen)) {
        search_->setPlaceholderText(Text::tr("Search"));
        search_->setAccessibleName(Text::tr("Search the choices"));
        search_->installEventFilter(this);
        list_->setAccessibleName(option_.label);
        list_->setModel(labels_);
        list_->setUniformItemSizes(true);
        list_->setLayoutMode(QListView::Batched);
        list_->setBatchSize(2000);
        list_->setEditTriggers(QListView::NoEditTriggers);
        const auto longest =
            std::ranges::max_element(option_.choices, {}, [](const Choice& choice) { return choice.label.size(); });
        list_->setMinimumWidth(fontMetrics().horizontalAdvance(longest->label.left(120)) + 4 * fontMetrics().height());
        auto* const layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 4);
        layout->addWidget(search_);
        layout->addWidget(list_);
        setFocusProxy(search_);
        connect(search_, &QLineEdit::textChanged, this, [this] { filter(); });
        connect(list_, &QListView::clicked, this, [this](const QModelIndex& index) { choose(index); });
        list_->installEventFilter(this);
        filter();
    }

protected:
    void showEvent(QShowEvent*) override { search_->setFocus(); }

    bool eventFilter(QObject* watched, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            choose(list_->currentIndex());
            return true;
        }
        const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        if (watched != search_ || !moves)
            return false;
        QCoreApplication::sendEvent(list_, event);
        event->accept();
        return true;
    }

private:
    void filter() {
        const QStringMatcher matcher(search_->text(), Qt::CaseInsensitive);
        QStringList labels;
        matches_.clear();
        int current = 0;
        for (const Choice& choice : option_.choices) {
            if (matcher.indexIn(choice.label) < 0)
                continue;
            if (choice.name == option_.current)
                current = static_cast<int>(labels.size());
            labels.append(choice.label);
            matches_.push_back(&choice);
        }
        labels_->setStringList(labels);
        list_->setCurrentIndex(labels_->index(current));
    }

    void choose(const QModelIndex& index) {
        if (!index.isValid())
            return;
        chosen_(valueAfter(option_, matches_[index.row()]->name));
        for (QWidget* owner = parentWidget(); qobject_cast<QMenu*>(owner); owner = owner->parentWidget())
            owner->hide();
    }

    OptionSpec option_;
    std::function<void(const QString&)> chosen_;
    std::vector<const Choice*> matches_;
    QLineEdit* search_ = new QLineEdit(this);
    QListView* list_ = new QListView(this);
    QStringListModel* labels_ = new QStringListModel(this);
};

} // namespace

QString describeOption(const OptionSpec& option) {
    QStringList labels;
    for (const QString& name : currentNames(option))
        if (const auto found = std::ranges::find(option.choices, name, &Choice::name); found != option.choices.end())
            labels.append(found->label);
    return labels.isEmpty() || labels.size() > 2 ? option.label
                                                 : Text::tr("%1: %2").arg(option.label, labels.join(", "));
}

void fillOptionMenu(QMenu& menu, const OptionSpec& option, const std::function<void(const QString&)>& chosen) {
    if (option.choices.size() > mostMenuEntries) {
        auto* const action = new QWidgetAction(&menu);
        action->setDefaultWidget(new ChoiceSearch(option, chosen));
        menu.addAction(action);
        return;
    }
    const QStringList current = currentNames(option);
    for (const Choice& choice : option.choices) {
        QAction* const action = menu.addAction(asButtonText(choice.label), &menu,
                                               [chosen, value = valueAfter(option, choice.name)] { chosen(value); });
        action->setCheckable(option.multiple || current.contains(choice.name));
        action->setChecked(current.contains(choice.name));
    }
}

} // namespace cutpoint
