#pragma once

#include "core/figures/view.h"

#include <QMenu>

namespace cutpoint {

class Document;

/// Everything that can be taken away: figures, frames, the report, predictions, the model and a script.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    using PanelSource = std::function<std::vector<PanelState>()>;

    /// `panels` gives what the dashboard shows at the moment.
    ExportMenu(Document& document, PanelSource panels, QWidget* window);

    /// Opens the export dialog on one panel, or else on the dashboard.
    void exportFigures(const std::optional<PanelState>& panel = {});

Q_SIGNALS:
    /// "Saved “roc.png”."
    void succeeded(const QString& message);
    void failed(const QString& message);
};

} // namespace cutpoint
