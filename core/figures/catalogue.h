#pragma once

#include "core/figures/figure.h"
#include "core/settings/fields.h"

namespace cutpoint {

/// A choice that a panel offers beside its title.
struct OptionSpec {
    QString key;
    QString label;
    std::vector<Choice> choices;
    QString current;
    bool multiple = false; ///< the value is a comma-separated list of names
    bool hidden = false;   ///< has no menu, since gestures on the figure set it
    /// `key` is that of a setting, so the choice belongs to the experiment and not to the panel.
    bool isSetting = false;
    /// If any, the value is a number that is typed, or empty for what `placeholder` says. A share is typed as a
    /// percentage.
    enum class Typed { No, Number, Share } typed = Typed::No;
    QString placeholder;
    /// If any, it has no value of its own, and opens a form of these. A part with no label shares the row before it.
    std::vector<OptionSpec> parts;
};

struct FigureKind {
    QString id; ///< also the name of its exported file
    QString title;
    QString group; ///< of the panel's menu
    /// Trains or scores again: built once for a finished run, with progress, and left out of "export all".
    bool slow = false;
    bool (*applies)(const View&) = nullptr;
    QString needs; ///< says why, where it does not apply
    /// May be null. Quick: runs on the UI thread.
    std::vector<OptionSpec> (*options)(const View&, const Options&) = nullptr;
    /// Is given the current value of each option that it offers.
    Figure (*build)(const View&, const Options&, const Job&) = nullptr;
    /// If any, options under which it shows no result. They apply while results are hidden.
    Options whileHidden;
    /// Is built again whenever `View::row` changes.
    bool followsRow = false;
    /// Panels whose kinds give the same name here share their options.
    QString linked;
    /// A table with many columns. As the last of up to four panels it gets the whole width.
    bool wide = false;
    /// Is empty until the user has worked in it, and so is left out of "export all".
    bool startsEmpty = false;
};

const std::vector<FigureKind>& figureKinds();
const FigureKind* findFigureKind(const QString& id);
/// Says that there is none of this id, and suggests the nearest.
QString noSuchFigure(const QString& id);

/// A figure that does not apply, or whose input is bad, comes back with a message. Throws only Cancelled.
/// A figure that fills in hands each of its unfinished stages to `onStage`.
FigurePtr buildFigure(const PanelState& panel, const View& view, const Job& job,
                      const std::function<void(const FigurePtr&)>& onStage = {});

/// The six panels that suit the view's model and data. Without a run, those of a model that trains in steps.
std::vector<PanelState> panelsFor(const View& view);

/// The numbers behind a figure. Throws an InputError for a list of rows that is too large.
Sheet numbersOf(const Figure& figure, const Cursor& cursor);

} // namespace cutpoint
