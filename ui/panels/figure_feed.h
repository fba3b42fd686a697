#pragma once

#include "core/figures/catalogue.h"
#include "ui/document/worker.h"

#include <QTimer>

namespace cutpoint {

class Document;
class ViewState;

/// Keeps one figure in step with the document's view, building it off the UI thread.
///
/// The latest view always wins. While views arrive in a stream, as in training or scrubbing, the build in hand may
/// finish, so that frames keep coming; once the stream pauses, it is cancelled.
class FigureFeed : public QObject {
    Q_OBJECT

public:
    /// While results are hidden, it builds the figure as if there were no model, or covers it if it needs one.
    FigureFeed(Document& document, const ViewState& viewState);

    const PanelState& state() const { return state_; }
    void setState(const PanelState& state);
    /// Null if the state names no figure.
    const FigureKind* kind() const { return findFigureKind(state_.figure); }
    /// An inactive feed builds nothing, and catches up when it is active again.
    void setActive(bool active);

    /// The latest to be built; null before the first.
    const FigurePtr& figure() const { return figure_; }
    bool isUpToDate() const { return !behind_ && !worker_.busy(); }

    /// From 0 to 1, while a slow figure is being built.
    std::optional<double> progress() const;
    /// The figure is of other settings, and is kept while the new one takes its time.
    bool isPlaceholder() const { return placeholder_; }
    bool wasCancelled() const { return cancelled_; }
    void cancel();
    void retry();

Q_SIGNALS:
    void figureChanged();
    void optionsOffered(const std::vector<cutpoint::OptionSpec>& options);
    void statusChanged();

private:
    /// What a slow figure depends on. Pins, for one, do not build it again.
    struct Basis {
        TablePtr table;
        std::optional<Recipe> recipe;
        Run::State state = Run::State::Finished;
        Subset subset = Subset::Test;
        bool operator==(const Basis&) const = default;
    };

    bool isSlow() const { return kind() && kind()->slow; }
    void followView();
    void catchUp();
    bool needsSlowBuild(const View& view);
    void build(const PanelState& state, const View& view);
    void deliver(FigurePtr figure);
    void announce(const QString& message);

    Document& document_;
    const ViewState& viewState_;
    PanelState state_;
    FigurePtr figure_;
    bool active_ = false;
    bool behind_ = true;
    bool placeholder_ = false;
    bool cancelled_ = false;
    bool builtRewound_ = false;
    std::optional<Basis> basis_;
    std::optional<Row> row_; ///< of the view that was last built
    QTimer patience_;
    QTimer overdue_{this}; ///< runs while a figure that is usually quick is being built
    Worker worker_;
};

} // namespace cutpoint
