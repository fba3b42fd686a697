#include "ui/panels/renamed_columns.h"

#include "core/data/table_changes.h"
#include "core/figures/explore/exploration.h"
#include "ui/document/document.h"
#include "ui/panels/dashboard.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// An option names a column in its key, as "cutoff.age" does, or in its value. Other values may read like a column's
/// name, so only those are changed that offer the new name.
void rename(PanelState& panel, const View& view, const QString& before, const QString& now) {
    const FigureKind* kind = findFigureKind(panel.figure);
    if (!kind || !kind->options || !kind->applies(view))
        return;
    for (const OptionSpec& spec : kind->options(view, panel.options)) {
        const auto offered = std::ranges::find(spec.choices, now, &Choice::label);
        if (offered == spec.choices.end() || !panel.options.contains(spec.key))
            continue;
        QString& value = panel.options[spec.key];
        QStringList names = spec.multiple ? value.split(',') : QStringList{value};
        for (QString& name : names)
            if ((spec.multiple ? tickedColumns(name).value(0) : name) == before)
                name = offered->name;
        value = names.join(',');
    }
    for (const QString& key : panel.options.keys())
        if (key.section('.', 1) == before)
            panel.options.insert(key.section('.', 0, 0) + '.' + now, panel.options.take(key));
}

} // namespace

void followRenamedColumns(const Document& document, Dashboard& dashboard) {
    QObject::connect(&document, &Document::viewChanged, &dashboard, [&, last = TablePtr()]() mutable {
        const View& view = document.view();
        const TablePtr before = std::exchange(last, view.table);
        if (!before || !last || before == last || tableAsRead(before) != tableAsRead(last) ||
            before->columns().size() != last->columns().size())
            return;
        std::vector<PanelState> panels = dashboard.states();
        for (std::size_t place = 0; place < last->columns().size(); ++place)
            if (const QString& name = last->columns()[place].name; name != before->columns()[place].name)
                for (PanelState& panel : panels)
                    rename(panel, view, before->columns()[place].name, name);
        if (panels != dashboard.states())
            dashboard.setStates(panels);
    });
}

} // namespace cutpoint
