// The Tasks menu.

#include "core/project/tasks.h"
#include "ui/panels/dashboard.h"
#include "ui/window/main_window.h"

#include <QMenu>
#include <QUndoStack>

namespace cutpoint {
namespace {

/// Panels are not otherwise undone. Each undo or redo swaps those on show with those that it last replaced.
class SwapPanels : public QUndoCommand {
public:
    SwapPanels(Dashboard& dashboard, std::vector<PanelState> panels, std::function<void()> changed)
        : dashboard_(dashboard), other_(std::move(panels)), changed_(std::move(changed)) {}

    void undo() override { redo(); }
    void redo() override {
        dashboard_.setStates(std::exchange(other_, dashboard_.states()));
        changed_();
    }

private:
    Dashboard& dashboard_;
    std::vector<PanelState> other_;
    std::function<void()> changed_;
};

} // namespace

QMenu* MainWindow::makeTasksMenu() {
    auto* menu = new QMenu(this);
    for (const Task& task : tasks()) {
        QAction* action = command(task.id, task.label, {}, [this, &task] { setUp(task); });
        menu->addAction(action);
        connect(menu, &QMenu::aboutToShow, action,
                [this, action, &task] { action->setEnabled(task.applies(document_.experiment().recipe)); });
    }
    menu->addSeparator();
    QAction* clear = command("clearPins", tr("Remove all pins"), {},
                             [this] { document_.adopt({document_.experiment()}, tr("Remove all pins")); });
    menu->addAction(clear);
    connect(menu, &QMenu::aboutToShow, clear, [this, clear] { clear->setEnabled(!document_.project().pins.empty()); });
    return menu;
}

void MainWindow::setUp(const Task& task) {
    Project before = document_.project();
    before.panels = dashboard_->states();
    Project after = before;
    task.setUp(after, document_.view());
    if (after == before)
        return;
    QUndoStack& history = *document_.undoStack();
    history.beginMacro(task.label);
    if (after.experiment != before.experiment || after.pins != before.pins)
        document_.adopt(after, task.label);
    history.push(new SwapPanels(*dashboard_, after.panels, [this] { followPanels(); }));
    history.endMacro();
}

} // namespace cutpoint
