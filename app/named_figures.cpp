#include "app/named_figures.h"

#include "core/base/text.h"
#include "core/figures/panel_options.h"
#include "core/project/scene_json.h"
#include "ui/export/figure_files.h"

namespace cutpoint {
namespace {

/// A panel would fall back on its default, which on the command line nobody would see.
void checkOptions(const PanelState& panel, const View& view) {
    const FigureKind& kind = *findFigureKind(panel.figure);
    if (!kind.applies(view))
        throw InputError(Text::tr("The figure %1 does not apply. %2").arg(quoted(kind.id), kind.needs));
    const std::vector<OptionSpec> offers = optionsOffered(kind, view, panel.options);
    for (const auto& [key, value] : panel.options.asKeyValueRange()) {
        const auto offer = std::ranges::find(offers, key, &OptionSpec::key);
        if (offer == offers.end())
            throw InputError(Text::tr("The figure %1 has no option %2 here.").arg(quoted(kind.id), quoted(key)));
        if (offer->isSetting)
            throw InputError(Text::tr("%1 is a setting: give it as --set %1=VALUE.").arg(key));
        if (offer->typed != OptionSpec::Typed::No || offer->choices.empty())
            continue;
        QStringList names;
        for (const Choice& choice : offer->choices)
            names << choice.name;
        for (const QString& name : offer->multiple ? value.split(',') : QStringList{value})
            if (!names.contains(name))
                throw InputError(Text::tr("The option %1 cannot be %2.").arg(key, quoted(name)) +
                                 suggestion(name, names));
    }
}

} // namespace

PanelState panelNamed(const QString& text) {
    PanelState panel{text.section(':', 0, 0)};
    checkFigure(panel.figure);
    QString key;
    for (const QString& piece : text.section(':', 1).split(',', Qt::SkipEmptyParts)) {
        if (piece.contains('=') || key.isEmpty())
            panel.options[key = piece.section('=', 0, 0)] = piece.section('=', 1);
        else
            panel.options[key] += ',' + piece;
    }
    return panel;
}

std::vector<FigurePtr> askedFigures(const std::vector<PanelState>& panels, const View& view, const Job& job) {
    std::vector<FigurePtr> figures;
    for (const PanelState& panel : panels) {
        checkOptions(panel, view);
        const FigurePtr& figure = figures.emplace_back(buildFigure(panel, view, job));
        if (!figure->message.isEmpty())
            throw InputError(Text::tr("The figure %1 cannot be drawn. %2").arg(quoted(panel.figure), figure->message));
    }
    return figures;
}

std::vector<PanelState> everyPanelOf(const Project& project, const View& view) {
    std::vector<PanelState> all = everyPanel(view);
    for (PanelState& panel : all)
        if (const auto saved = std::ranges::find(project.panels, panel.figure, &PanelState::figure);
            saved != project.panels.end())
            panel = *saved;
    return all;
}

} // namespace cutpoint
