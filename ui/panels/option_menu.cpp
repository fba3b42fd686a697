#include "ui/panels/option_menu.h"

#include "core/base/text.h"
#include "ui/style/search_list.h"
#include "ui/style/widgets.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMouseEvent>
#include <QWidgetAction>

namespace cutpoint {
namespace {

constexpr std::size_t mostMenuEntries = 16;

QStringList currentNames(const OptionSpec& option) {
    return option.multiple ? option.current.split(',', Qt::SkipEmptyParts) : QStringList{option.current};
}

/// Reports the option's value after a click on a choice. It keeps count of the ticks, as the menu stays open for more.
std::function<void(const QString&)> chooser(const OptionSpec& option, const OptionChosen& chosen) {
    return [key = option.key, multiple = option.multiple, chosen,
            ticked = std::make_shared<QStringList>(currentNames(option))](const QString& name) {
        if (!ticked->removeOne(name))
            ticked->append(name);
        chosen(key, multiple ? ticked->join(',') : name);
    };
}

/// Keeps a menu open when one of its entries is ticked with the mouse or the space bar.
class StayOpen : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const auto* const menu = static_cast<QMenu*>(watched);
        QAction* entry = nullptr;
        if (event->type() == QEvent::MouseButtonRelease)
            entry = menu->actionAt(static_cast<QMouseEvent*>(event)->position().toPoint());
        else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space)
            entry = menu->activeAction();
        if (!entry || entry != menu->activeAction())
            return false;
        entry->trigger();
        return true;
    }
};

QWidget* makeChoiceList(QMenu& menu, const OptionSpec& option, const OptionChosen& chosen) {
    const QStringList current = currentNames(option);
    Offer offer{.many = option.multiple};
    for (const Choice& choice : option.choices) {
        offer.names << choice.label;
        if (current.contains(choice.name))
            offer.picked << choice.label;
    }
    auto* const list = new SearchList(offer, option.label);
    list->setContentsMargins(4, 4, 4, 4);
    list->setMinimumWidth(list->widthFor(std::ranges::max(offer.names, {}, &QString::size).left(120)));
    QObject::connect(list, &SearchList::chosen, &menu,
                     [&menu, list, option, chosen, names = current](int place) mutable {
                         if (!option.multiple) {
                             chosen(option.key, option.choices[place].name);
                             closeMenus(menu);
                             return;
                         }
                         // Shift ticks a whole range. Earlier ticks keep their places, and with them their colours.
                         const QStringList ticked = list->ticked();
                         for (const Choice& choice : option.choices)
                             if (!ticked.contains(choice.label))
                                 names.removeOne(choice.name);
                             else if (!names.contains(choice.name))
                                 names << choice.name;
                         chosen(option.key, names.join(','));
                     });
    return list;
}

void addWidget(QMenu& menu, QWidget* widget) {
    auto* const action = new QWidgetAction(&menu);
    action->setDefaultWidget(widget);
    menu.addAction(action);
}

} // namespace

QString describeOption(const OptionSpec& option) {
    QStringList labels;
    if (option.typed != OptionSpec::Typed::No && !option.current.isEmpty())
        labels << typedText(option);
    for (const QString& name : currentNames(option))
        if (const auto found = std::ranges::find(option.choices, name, &Choice::name); found != option.choices.end())
            labels.append(isolated(found->label));
    constexpr qsizetype longestList = 20;
    const QString list = labels.join(", ");
    const bool crowded = labels.size() > 2 || (labels.size() == 2 && list.size() > longestList);
    return list.isEmpty() || crowded ? option.label : Text::tr("%1: %2").arg(option.label, list);
}

void fillOptionMenu(QMenu& menu, const OptionSpec& option, const OptionChosen& chosen) {
    if (!option.parts.empty() || option.typed != OptionSpec::Typed::No) {
        addWidget(menu, makeOptionForm(menu, option.parts.empty() ? std::vector{option} : option.parts, chosen));
        return;
    }
    if (option.choices.size() > mostMenuEntries) {
        addWidget(menu, makeChoiceList(menu, option, chosen));
        return;
    }
    const QStringList current = currentNames(option);
    const auto choose = chooser(option, chosen);
    for (const Choice& choice : option.choices) {
        QAction* const action =
            menu.addAction(asButtonText(choice.label), &menu, [choose, name = choice.name] { choose(name); });
        action->setCheckable(option.multiple || current.contains(choice.name));
        action->setChecked(current.contains(choice.name));
    }
    // The filter belongs to an entry, so that it goes when the menu is cleared.
    if (option.multiple && !menu.isEmpty())
        menu.installEventFilter(new StayOpen(menu.actions().back()));
}

} // namespace cutpoint
