#include "core/figures/painting.h"

#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/levels.h"
#include "core/figures/plane.h"

#include <algorithm>

namespace cutpoint {
namespace {

struct Touched {
    Row row = 0; ///< of the source
    int classId = 0;
    double distance = 0;
};

std::optional<Touched> nearestRow(const Painter& painter, const Brush& brush) {
    std::optional<Touched> nearest;
    for (const Cloud& cloud : painter.seen) {
        if (cloud.rows->table != painter.table)
            continue;
        for (std::size_t i = 0; i < cloud.points->size(); ++i) {
            const QPointF gap = (*cloud.points)[i] - brush.at;
            const QPointF inReaches(gap.x() / brush.reach.width(), gap.y() / brush.reach.height());
            const double distance = QPointF::dotProduct(inReaches, inReaches);
            if (distance <= (nearest ? nearest->distance : 1))
                nearest = {sourceRow(painter.erased, cloud.rows->rows[i]), cloud.rows->classAt(i), distance};
        }
    }
    return nearest;
}

RowEdit placed(const Painter& painter, RowEdit edit, QPointF at) {
    for (const auto& [axis, place] : {std::pair(&painter.x, at.x()), std::pair(&painter.y, at.y())})
        if (!axis->title.isEmpty())
            edit.cells[axis->title] =
                cellAt(painter.table->column(axis->title), *axis, std::clamp(place, axis->min, axis->max));
    return edit;
}

/// A typical row, less the cells that formulas will compute from its others.
RowEdit typicalRow(const Painter& painter) {
    const auto isKnown = [&](const QString& name) {
        return painter.typical.cells.contains(name) || name == painter.x.title || name == painter.y.title ||
               painter.table->column(name).isComputed();
    };
    RowEdit row = painter.typical;
    row.cells.removeIf([&](CellTexts::iterator cell) {
        const Column* column = painter.table->find(cell.key());
        return column && column->isComputed() && std::ranges::all_of(column->computedFrom, isKnown);
    });
    return row;
}

RowEdit labelled(const Label& label, RowEdit edit, const QString& cell) {
    edit.cells[label.column] = cell;
    return edit;
}

} // namespace

Brushes Painter::brushes(bool automatic) const {
    Brushes offered;
    QStringList keys;
    for (int id = 0; id < label.classCount(); ++id)
        keys << spellingKey(offered.cells.emplace_back(label.cellOf(id)));
    const bool numbered = std::ranges::all_of(keys, [](const QString& key) { return finiteNumber(key).has_value(); });
    for (int number = label.classCount(); automatic && offered.newCell.isEmpty() && keys.size() < ClassIds::maxClasses;
         ++number)
        if (const QString cell = numbered ? QString::number(number) : Text::tr("class %1").arg(number + 1);
            !keys.contains(spellingKey(cell)))
            offered.newCell = cell;
    if (label.hasManyClasses())
        offered.names = label.classNames();
    else
        offered.cells.clear();
    return offered;
}

Action Painter::stroke(const Brush& brush) const {
    using Tool = Brush::Tool;
    if (Brush::adds(brush.tool)) {
        const RowEdit added =
            labelled(label, placed(*this, typicalRow(*this), brush.at),
                     brush.tool == Tool::AddClass ? brush.cell : label.cellOf(brush.tool == Tool::AddPositive));
        return Paint{{{sourceRow(erased, static_cast<Row>(table->rowCount())), added}}, true};
    }
    if (brush.tool == Tool::Move && brush.row)
        return Paint{{{*brush.row, placed(*this, {}, brush.at)}}};
    const std::optional<Touched> touched = nearestRow(*this, brush);
    if (!touched)
        return {};
    if (brush.tool == Tool::Move)
        return Paint{{{touched->row, placed(*this, {}, brush.at)}}};
    if (brush.tool == Tool::Relabel)
        return Paint{{{touched->row, labelled(label, {}, label.cellOf((touched->classId + 1) % label.classCount()))}}};
    return Paint{{{touched->row, RowEdit{.erased = true}}}};
}

} // namespace cutpoint
