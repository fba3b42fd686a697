#include "ui/forms/column_picker.h"

#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/picker.h"

#include <algorithm>

namespace cutpoint {

QWidget* makeColumnPicker(Document& document, const QString& key, const std::function<bool(const Column&)>& suits,
                          const std::vector<Choice>& others) {
    const auto shown = [=, &document] {
        const QString name = field(key).get(document.experiment()).toString();
        const auto other = std::ranges::find(others, name, &Choice::name);
        return other == others.end() ? name : other->label;
    };
    auto* picker = new Picker(identityOf(field(key)), [=, &document] {
        Offer offer{.picked = {shown()}};
        for (const Choice& other : others)
            offer.names << other.label;
        if (const TablePtr& table = document.view().table)
            for (const Column& column : table->columns())
                if (suits(column))
                    offer.names << column.name;
        return offer;
    });
    QObject::connect(picker, &Picker::picked, picker, [=, &document](const QStringList& names) {
        const auto other = std::ranges::find(others, names.front(), &Choice::label);
        document.set(key, other == others.end() ? names.front() : other->name);
    });
    follow(document, picker, [=] { picker->setSummary(shown().isEmpty() ? Text::tr("Choose…") : shown()); });
    return picker;
}

} // namespace cutpoint
