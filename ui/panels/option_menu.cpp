#include "ui/panels/option_menu.h"

#include "core/base/text.h"
#include "ui/style/search_list.h"
#include "ui/style/widgets.h"

#include <QMenu>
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

QWidget* makeChoiceList(QMenu& menu, const OptionSpec& option, const std::function<void(const QString&)>& chosen) {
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
    QObject::connect(list, &SearchList::chosen, &menu, [&menu, option, chosen](int place) {
        chosen(valueAfter(option, option.choices[place].name));
        for (QWidget* owner = &menu; qobject_cast<QMenu*>(owner); owner = owner->parentWidget())
            owner->hide();
    });
    return list;
}

} // namespace

QString describeOption(const OptionSpec& option) {
    QStringList labels;
    for (const QString& name : currentNames(option))
        if (const auto found = std::ranges::find(option.choices, name, &Choice::name); found != option.choices.end())
            labels.append(isolated(found->label));
    return labels.isEmpty() || labels.size() > 2 ? option.label
                                                 : Text::tr("%1: %2").arg(option.label, labels.join(", "));
}

void fillOptionMenu(QMenu& menu, const OptionSpec& option, const std::function<void(const QString&)>& chosen) {
    if (option.choices.size() > mostMenuEntries) {
        auto* const action = new QWidgetAction(&menu);
        action->setDefaultWidget(makeChoiceList(menu, option, chosen));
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
