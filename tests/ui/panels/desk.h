#pragma once

#include "tests/support/form_user.h"
#include "ui/document/document.h"
#include "ui/panels/dashboard.h"
#include "ui/panels/panel.h"
#include "ui/panels/plot_view.h"
#include "ui/panels/view_state.h"

#include <QAbstractButton>

namespace cutpoint::test {

/// A dashboard on a trained example, worked by mouse and keys.
class Desk {
public:
    explicit Desk(const std::vector<PanelState>& states,
                  const Experiment& experiment = exampleExperiment(Example::Moons), QSize size = {1066, 560});

    /// Until training has ended and every panel has been painted with its result.
    void settle();
    const Figure& figure(int panel = 0) const { return *dashboard.panel(panel).figure(); }
    PlotView& plot(int panel = 0) const { return dashboard.panel(panel).plot(); }
    /// The pixel a share of the way across and up a plot.
    QPoint within(double across, double up, int panel = 0) const;
    QPoint at(QPointF data, int panel = 0) const;
    /// The visible button whose name starts so, or null.
    QAbstractButton* button(const QString& name, int panel = 0) const;
    void click(const QString& name, int panel = 0) const;
    /// Opens a button's menu and goes through its entries.
    void pick(const QString& name, const QStringList& entries, int panel = 0) const;
    std::size_t selectedCount() const;

    EagerDocument document;
    ViewState viewState;
    Dashboard dashboard{document, viewState};
};

/// Presses at the first point, moves through the rest, and lets go.
void dragThrough(QWidget& widget, const QList<QPoint>& points, Qt::MouseButton button = Qt::LeftButton);
/// All four events, as a window system sends them.
void doubleClick(QWidget& widget, QPoint at);
void turnWheel(QWidget& widget, QPoint at, int notches);

} // namespace cutpoint::test
