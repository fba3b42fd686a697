#include "tests/core/figures/scenes.h"

#include "core/pipeline/pipeline.h"

namespace cutpoint::test {
namespace {

Recipe withSettings(Experiment experiment, const QJsonObject& settings) {
    for (const QString& key : settings.keys())
        experiment = edited(experiment, key, settings[key]);
    return experiment.recipe;
}

} // namespace

Recipe recipeOf(Example example, const QJsonObject& settings) {
    return withSettings(exampleExperiment(example), settings);
}

Recipe recipeOf(const QByteArray& csv, const QJsonObject& settings) {
    return withSettings({{.data = {.file = "table.csv", .embedded = csv}}}, settings);
}

View viewOf(const std::vector<Recipe>& recipes) {
    View view{.recipe = recipes.back()};
    Pipeline pipeline;
    for (const Recipe& recipe : recipes) {
        if (view.run)
            view.pins.push_back({QChar('A' + static_cast<int>(view.pins.size())), view.run});
        view.run = pipeline.run(recipe, Job(), {.onTable = [&](const TablePtr& table) { view.table = table; }});
    }
    return view;
}

View viewOf(Example example, const QJsonObject& settings) {
    return viewOf({recipeOf(example, settings)});
}

View eightRows() {
    return viewOf({recipeOf("score,ill\n0.9,1\n0.8,1\n0.7,0\n0.6,1\n0.4,0\n0.3,0\n0.2,1\n0.1,0\n",
                            {{"model.kind", "scores"}, {"model.column", "score"}, {"validation.kind", "none"}})});
}

FigurePtr figureOf(const QString& id, const View& view, const Options& options) {
    return buildFigure({id, options}, view, Job());
}

Sheet::Cell cellOf(const Sheet& sheet, const QString& row, const QString& header) {
    for (const auto& cells : sheet.rows)
        if (cells.front().text == row)
            return cells.at(sheet.headers.indexOf(header));
    throw InputError("No row " + row);
}

} // namespace cutpoint::test
