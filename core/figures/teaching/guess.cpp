#include "core/base/text.h"
#include "core/figures/clouds.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/teaching/drawing.h"
#include "core/figures/teaching/plane_kind.h"

#include <algorithm>

// A boundary drawn by hand, scored beside the model's.

namespace cutpoint {
namespace {

/// A drawing as a classifier: each region takes the commonest class of the training rows in it.
class Guess {
public:
    Guess(const Drawing& drawing, const Cloud& training, int classCount) : drawing_(drawing) {
        std::map<Drawing::Region, std::vector<std::size_t>> counts;
        std::vector<std::size_t> all(classCount);
        for (std::size_t i = 0; i < training.points->size(); ++i) {
            const int id = training.rows->classAt(i);
            ++all[id];
            if (const QPointF point = (*training.points)[i]; isPlaced(point))
                ++counts.try_emplace(drawing.regionOf(point), classCount).first->second[id];
        }
        for (const auto& [region, own] : counts)
            classes_[region] = commonest(own);
        usual_ = commonest(all);
    }

    int classAt(QPointF point) const {
        const auto found = isPlaced(point) ? classes_.find(drawing_.regionOf(point)) : classes_.end();
        return found == classes_.end() ? usual_ : found->second;
    }

private:
    static bool isPlaced(QPointF point) { return std::isfinite(point.manhattanLength()); }
    static int commonest(const std::vector<std::size_t>& counts) {
        return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
    }

    const Drawing& drawing_;
    std::map<Drawing::Region, int> classes_;
    int usual_ = 0; ///< for a region without rows, and a row without a place
};

Shading regionsOf(const Guess& guess, const Plane& plane, int classCount) {
    const Surface grid = surfaceOver(plane.x, plane.y, 160);
    Shading shading = grid.shading({});
    shading.values.assign(grid.size(), 0.7F);
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        shading.inks.push_back(classInk(guess.classAt(grid.centre(cell)), classCount));
    return shading;
}

QString mistakesOf(const Guess& guess, const Plane& plane, const ScoredRowsPtr& rows) {
    const Points points = plane.place(rows);
    Confusion counts;
    for (std::size_t i = 0; i < points->size(); ++i)
        ++(guess.classAt((*points)[i]) == rows->classAt(i) ? counts.tp : counts.fp);
    return mistakesCaption(counts);
}

/// The model's boundary and score, and the score of the guess if there is one.
void addModelAndScores(Figure& figure, const View& view, const Plane& plane, const Guess* guess) {
    const Run& run = *view.run;
    const ScoredRowsPtr rows = shownRows(view);
    figure.overlay = [rows, scale = run.scale(), borders = bordersOf(plane.classScores(*run.fit), run.rule()),
                      own = guess ? Text::tr("You: %1").arg(mistakesOf(*guess, plane, rows))
                                  : QString()](const Cursor& cursor) {
        const QString model = mistakesCaption(*rows, cursor.threshold);
        return Overlay{Layers{Segments{Text::tr("Model"), Ink::Text, borders(rawCut(scale, cursor.threshold))}},
                       joined({own, Text::tr("Model: %1").arg(model)})};
    };
    const QString scored = rows == run.train || run.data->test
                               ? Text::tr("Scored on %1 rows").arg(subsetName(run, view.subset).toLower())
                               : Text::tr("Only you saw these rows");
    figure.note = joined({scored, plane.note});
}

Figure buildGuess(const View& view, const Options& options, const Job& job) {
    const Run& run = *view.run;
    const Label& label = run.data->label;
    const ChosenSlice chosen(run, options, job);
    const Plane& plane = chosen.plane;
    const Cloud training = cloudOf(run.train, plane, label, Cloud::Colouring::ByClass);
    const Drawing drawing(options["lines"], plane.x, plane.y);
    const Guess guess(drawing, training, label.classCount());

    Figure figure{.x = plane.x, .y = plane.y, .square = plane.square, .pointer = Figure::Pointer::Pen};
    figure.layers.emplace_back(drawing.empty() ? blankBackdrop() : regionsOf(guess, plane, label.classCount()));
    addClouds(figure, {training}, run.rule().focus);
    figure.layers.insert(figure.layers.end(), {Segments{Text::tr("Your guess"), Ink::Accent, drawing.drawn()},
                                               Segments{{}, Ink::Accent, drawing.added(), Stroke::Dashed}});
    if (options["model"] == "always" || (options["model"] == "shown" && !drawing.empty()))
        addModelAndScores(figure, view, plane, drawing.empty() ? nullptr : &guess);
    figure.note =
        joined({figure.note, mouseHint(drawing.empty() ? Text::tr("Drag to draw the boundary between the classes")
                                                       : Text::tr("Click a line to remove it"))});
    figure.respond = [drawing](const Gesture& gesture, const Cursor&) -> Action {
        const auto* stroke = std::get_if<Lasso>(&gesture);
        if (!stroke)
            return {};
        Drawing changed = drawing;
        changed.take(stroke->outline);
        return SetOption{"lines", changed.text()};
    };
    return figure;
}

std::vector<OptionSpec> guessOptions(const View& view, const Options& chosen) {
    std::vector<OptionSpec> offers = planeOptions(view, chosen);
    offers.push_back(option(chosen, {"model",
                                     Text::tr("Model"),
                                     {{"shown", Text::tr("Once you have drawn")},
                                      {"always", Text::tr("Always")},
                                      {"hidden", Text::tr("Hidden")}}}));
    offers.push_back({.key = "lines", .current = chosen["lines"], .hidden = true});
    return offers;
}

} // namespace

FigureKind guessKind() {
    FigureKind kind = planeKind("guess", Text::tr("Draw your guess"));
    kind.options = guessOptions;
    kind.build = buildGuess;
    kind.whileHidden = {{"model", "hidden"}};
    kind.startsEmpty = true;
    return kind;
}

} // namespace cutpoint
