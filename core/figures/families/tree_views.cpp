#include "core/base/text.h"
#include "core/families/boosting/boosting_model.h"
#include "core/figures/families/annotated_tree.h"
#include "core/figures/parts.h"

namespace cutpoint {
namespace {

template <class Kind>
const Kind* modelAs(const View& view) {
    return view.run ? dynamic_cast<const Kind*>(view.run->fit->model.get()) : nullptr;
}

std::vector<OptionSpec> treeOptions(const View& view, const Options& chosen) {
    std::vector<OptionSpec> offers;
    const Fit& fit = *view.run->fit;
    if (fit.family->steps.ensemble) {
        // The latest follows training and rewinding.
        std::vector<Choice> steps = {{"latest", Text::tr("Latest %1").arg(fit.family->steps.one)}};
        for (int step = 1; step <= fit.progress().steps; ++step)
            steps.push_back({QString::number(step), stepName(*view.run, step)});
        offers.push_back(option(chosen, {"tree", Text::tr("Tree"), steps}));
    }
    if (const Label& label = view.run->data->label; modelAs<BoostingModel>(view) && label.hasManyClasses()) {
        const std::vector<Choice> classes = namedChoices(label.classNames());
        offers.push_back(option(chosen, {"class", Text::tr("Class"), classes, classes[view.run->rule().focus].name}));
    }
    std::vector<Choice> shows = {{"diagram", Text::tr("Diagram")}};
    for (int levels = 2; levels <= 6; ++levels)
        shows.push_back({QString::number(levels), Text::tr("%1 levels").arg(levels)});
    shows.push_back({"rules", Text::tr("Rules")});
    offers.push_back(option(chosen, {"show", Text::tr("Show"), shows}));
    offers.push_back({.key = "from", .current = chosen.value("from"), .hidden = true});
    return offers;
}

/// A row for each leaf, in the diagram's order or, if there are too many, the fullest first.
Figure ruleList(const AnnotatedTreePtr& annotated) {
    constexpr std::size_t maxRules = 300;
    std::vector<std::uint32_t> all;
    std::vector<double> sizes;
    for (std::vector<std::uint32_t> waiting = {0}; !waiting.empty();) {
        const std::uint32_t node = waiting.back();
        waiting.pop_back();
        if (annotated->tree().nodes[node].isLeaf()) {
            all.push_back(node);
            sizes.push_back(static_cast<double>(annotated->rows(node)));
        } else {
            const auto [yes, no] = annotated->rules().answers(node);
            waiting.insert(waiting.end(), {no, yes});
        }
    }
    std::vector<std::uint32_t> leaves;
    Sheet still{{Text::tr("Rule"), Text::tr("Rows"), capitalised(annotated->predictionTitle())}};
    if (!annotated->addsToMargin())
        still.headers << Text::tr("Called");
    for (const std::size_t index : largest(sizes, maxRules)) {
        const std::uint32_t leaf = leaves.emplace_back(all[index]);
        still.rows.push_back({{annotated->rules().rule(leaf, true)}, countCell(annotated->rows(leaf))});
    }

    Figure figure{.pointer = Figure::Pointer::Click};
    if (leaves.size() < all.size())
        figure.note = Text::tr("The %1 fullest of %2 leaves").arg(formatCount(leaves.size()), formatCount(all.size()));
    figure.overlay = [annotated, leaves, still](const Cursor& cursor) {
        Sheet sheet = still;
        for (qsizetype row = 0; row < sheet.rows.size(); ++row) {
            const AnnotatedTree::Prediction prediction = annotated->prediction(leaves[row], cursor);
            sheet.rows[row].push_back({prediction.text, prediction.number});
            if (!annotated->addsToMargin())
                sheet.rows[row].push_back({.text = prediction.called, .ink = prediction.ink});
        }
        return Overlay{sheet};
    };
    figure.respond = [annotated, leaves](const Gesture& gesture, const Cursor& cursor) -> Action {
        if (const auto* row = std::get_if<SheetRow>(&gesture);
            row && row->index >= 0 && row->index < std::ssize(leaves))
            return annotated->select(leaves[row->index], cursor);
        return {};
    };
    return figure;
}

Figure buildTree(const View& view, const Options& options, const Job& job) {
    const TreeModel& model = *modelAs<TreeModel>(view);
    if (model.treeCount() == 0)
        return {.x = Axis::hidden(-1, 1),
                .y = Axis::hidden(-1, 1),
                .layers = {Texts{Ink::Muted, {{{}, Text::tr("No tree has been grown yet")}}}}};
    const int step = options["tree"] == "latest" ? model.progress().steps : options.value("tree", "1").toInt();
    std::size_t index = step - 1;
    int ownClass = 1;
    if (options.contains("class")) {
        const QStringList names = view.run->data->label.classNames();
        ownClass = static_cast<int>(names.indexOf(options["class"]));
        index = index * names.size() + ownClass;
    }
    const auto annotated = std::make_shared<const AnnotatedTree>(view, index, ownClass, job);
    Figure figure = options["show"] == "rules" ? ruleList(annotated)
                                               : treeDiagram(annotated, options["show"].toInt(), options["from"]);
    if (options.contains("tree"))
        figure.title = stepName(*view.run, step);
    return figure;
}

/// The loss curves, with that of the inner folds and the round that it chose.
Figure buildStopping(const View& view, const Options&, const Job& job) {
    const Run& run = view.run->unwound();
    const auto& model = static_cast<const BoostingModel&>(*run.fit->model);
    const std::vector<double>& losses = model.search().losses;
    Figure figure = *buildFigure({"loss"}, view, job);
    figure.title.clear();
    Line line{Text::tr("Inner folds"), Ink::Text, {}, Stroke::Dotted};
    Range heights;
    for (std::size_t round = 0; round < losses.size(); ++round) {
        line.points.append({static_cast<double>(round), losses[round]});
        heights.include(losses[round]);
    }
    heights = heights.padded();
    figure.layers.emplace_back(line);
    figure.x.max = std::max(figure.x.max, line.points.back().x());
    figure.y.min = std::min(figure.y.min, heights.min);
    figure.y.max = std::max(figure.y.max, heights.max);
    if (const int kept = model.progress().steps; run.state == Run::State::Finished) {
        figure.layers.emplace_back(Dots{.ink = Ink::Text,
                                        .points = {line.points[kept]},
                                        .shape = Dots::Shape::Ring,
                                        .label = Text::tr("kept %1").arg(kept)});
        figure.note = kept == maxChosenRounds
                          ? Text::tr("The loss on the inner folds was still falling at the last round allowed")
                          : Text::tr("Later rounds did not lower the loss on the inner folds");
    }
    return figure;
}

bool stopsEarly(const View& view) {
    const auto* model = modelAs<BoostingModel>(view);
    return model && !model->search().losses.empty() && !view.run->history.empty();
}

} // namespace

FigureKind treeKind() {
    return {.id = "tree",
            .title = Text::tr("Tree"),
            .applies = [](const View& view) { return modelAs<TreeModel>(view) != nullptr; },
            .needs = Text::tr("This needs a decision tree, a forest or boosting."),
            .options = treeOptions,
            .build = buildTree};
}

FigureKind stoppingKind() {
    return {.id = "stopping",
            .title = Text::tr("Early stopping"),
            .applies = stopsEarly,
            .needs = Text::tr("This needs gradient boosting, with the number of trees left to be chosen."),
            .build = buildStopping};
}

} // namespace cutpoint
