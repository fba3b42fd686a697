// The tool bar and its menus. Text after a tab names a plain key, which MainWindow::keyPressEvent handles.

#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "ui/export/export_menu.h"
#include "ui/lessons/lesson_menu.h"
#include "ui/lessons/lesson_player.h"
#include "ui/panels/dashboard.h"
#include "ui/panels/panel.h"
#include "ui/style/widgets.h"
#include "ui/window/main_window.h"
#include "ui/window/manual.h"
#include "ui/window/menu_buttons.h"
#include "ui/window/opener.h"
#include "ui/window/preferences.h"
#include "ui/window/project_files.h"
#include "ui/window/training_controls.h"
#include "ui/window/wording_switch.h"

#include <QDir>
#include <QToolBar>
#include <QToolButton>
#include <QUndoStack>

namespace cutpoint {

/// The window owns its commands, so that their keys work while the tool bar is hidden.
QAction* MainWindow::command(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                             const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcuts(keys);
    if (!keys.isEmpty())
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), keys.first().toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, act);
    addAction(action);
    return action;
}

QToolBar* MainWindow::makeToolBar() {
    auto* bar = new QToolBar(tr("Commands"));
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    auto* menus = new MenuButtons(*bar, *this);
    bar->addAction(command("open", tr("Open"), {QKeySequence::Open}, [this] { opener_->chooseFile(); }));
    menus->add(tr("&File"), makeFileMenu());
    menus->add(tr("E&xamples"), makeExamplesMenu());
    menus->add(tr("&Lessons"), lessons_);
    bar->addSeparator();

    QUndoStack* history = document_.undoStack();
    QAction* undo = command("undo", tr("Undo"), {QKeySequence::Undo}, [history] { history->undo(); });
    QAction* redo = command("redo", tr("Redo"), {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")}, [history] { history->redo(); });
    for (QAction* action : {undo, redo}) {
        action->setIcon(themedIcon(action->objectName()));
        action->setEnabled(false);
        bar->addAction(action);
    }
    connect(history, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    connect(history, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    bar->addSeparator();

    bar->addWidget(new TrainingControls(document_, playback_));
    QAction* pin = command("pin", tr("Pin"), {}, [this] { document_.pin(); });
    pin->setToolTip(tr("Keeps this run on the charts, to compare the next one with (P)"));
    bar->addAction(pin);
    menus->add(tr("&Tasks"), makeTasksMenu());
    bar->addSeparator();
    menus->add(tr("&Export"), exports_);
    menus->add(tr("&Present"), makePresentMenu(), command("present", tr("Present"), {Qt::Key_F5}, [this] {
                   viewState_.setPresenting(!viewState_.presenting());
               }));
    menus->add(tr("&View"), makeViewMenu());
    bar->addAction(command("help", tr("Help"), {Qt::Key_F1}, [this] { (new Manual(this))->show(); }));
    // A tool bar's own buttons take no focus.
    for (QToolButton* button : bar->findChildren<QToolButton*>())
        button->setFocusPolicy(Qt::TabFocus);

    command("trainNow", tr("Train"), {tr("Ctrl+Return"), tr("Ctrl+Enter")}, [this] { document_.train(); });
    command("exportFigures", tr("Export"), {tr("Ctrl+E")}, [this] { exports_->exportFigures(); });
    command("nextStep", tr("Next step"), {Qt::Key_PageDown}, [this] { lesson_->forward(); });
    command("previousStep", tr("Previous step"), {Qt::Key_PageUp}, [this] { lesson_->back(); });
    return bar;
}

QMenu* MainWindow::makeFileMenu() {
    auto* menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, end = menu->addSeparator()] { listRecentFiles(*menu, end); });
    menu->addAction(command("download", tr("Open a web address…"), {}, [this] { opener_->download(); }));
    menu->addAction(command("paste", tr("Paste a table"), {QKeySequence::Paste}, [this] { opener_->paste(); }));
    menu->addAction(command("preview", tr("Import preview…"), {}, [this] { opener_->previewImport(); }));
    menu->addSeparator();
    menu->addAction(command("editColumns", tr("Columns and their values…"), {}, [this] { reveal(keys::dataColumns); }));
    menu->addAction(command("newColumn", tr("New column by formula…"), {}, [this] { reveal(keys::dataComputed); }));
    menu->addAction(command("filterRows", tr("Filter rows…"), {}, [this] { reveal(keys::dataFilter); }));
    menu->addSeparator();
    menu->addAction(command("save", tr("Save project"), {QKeySequence::Save}, [this] { files_->save(); }));
    menu->addAction(command("saveAs", tr("Save project as…"), {tr("Ctrl+Shift+S")}, [this] { files_->saveAs(); }));
    menu->addAction(
        command("saveWithData", tr("Save a copy with the data inside…"), {}, [this] { files_->saveCopyWithData(); }));
    menu->addSeparator();
    menu->addAction(command("quit", tr("Quit"), {tr("Ctrl+Q")}, [this] { close(); }));
    return menu;
}

/// In the menu itself, so that each is one click away.
void MainWindow::listRecentFiles(QMenu& menu, QAction* before) {
    qDeleteAll(menu.findChildren<QAction*>("recent"));
    const int widest = 24 * screenTheme().textSize;
    for (const QString& path : recentFiles()) {
        const QFileInfo file(path);
        const auto brief = [&](const QString& text) {
            return asButtonText(menu.fontMetrics().elidedText(text, Qt::ElideMiddle, widest));
        };
        auto* action = new QAction(brief(file.fileName()) + '\t' + brief(file.dir().dirName()), &menu);
        action->setObjectName("recent");
        action->setToolTip(asPlainText(QDir::toNativeSeparators(path)));
        connect(action, &QAction::triggered, this, [this, path] { opener_->open(path); });
        menu.insertAction(before, action);
    }
}

QMenu* MainWindow::makeExamplesMenu() {
    using enum Example;
    auto* menu = new QMenu(this);
    for (const Example example :
         {Housing, Diabetes, Credit, Iris, Penguins, Digits, Students, Clouds, Moons, Circles, Xor, Spirals, Canvas}) {
        if (example == Students || example == Canvas)
            menu->addSeparator();
        const Choice& choice = choiceOf(example);
        menu->addAction(
            command("example." + choice.name, choice.label, {}, [this, example] { opener_->openExample(example); }));
    }
    return menu;
}

QMenu* MainWindow::makePresentMenu() {
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        menu->addAction(tr("Present up to four of these:"))->setEnabled(false);
        const std::vector<int> shown = dashboard_->panelsToPresent();
        for (int index = 0; index < dashboard_->count(); ++index) {
            QAction* action = menu->addAction(asButtonText(dashboard_->panel(index).accessibleName()));
            action->setCheckable(true);
            action->setChecked(std::ranges::count(shown, index) > 0);
            action->setEnabled(action->isChecked() ? shown.size() > 1 : shown.size() < Dashboard::mostPresented);
            connect(action, &QAction::toggled, this,
                    [this, index](bool chosen) { dashboard_->chooseToPresent(index, chosen); });
        }
    });
    return menu;
}

QMenu* MainWindow::makeViewMenu() {
    auto* menu = new QMenu(this);
    menu->addAction(command("usualPanels", tr("The usual six panels"), {}, [this] {
        dashboard_->setStates(usualPanels());
        followPanels();
    }));
    menu->addAction(command("copyPanel", tr("Copy the current panel"), {QKeySequence::Copy},
                            [this] { dashboard_->copyCurrent(); }));
    menu->addSeparator();
    menu->addAction(tr("Switch training and held-out rows") + "\tV", this, &MainWindow::switchSubset);
    QAction* hide = menu->addAction(tr("Hide results") + "\tH", this,
                                    [this] { viewState_.setResultsHidden(!viewState_.resultsHidden()); });
    menu->addSeparator();
    QAction* dark = command("dark", tr("Dark"), {}, [this] {
        Theme theme = preferredTheme();
        theme.look = theme.look == Theme::Look::Dark ? Theme::Look::Light : Theme::Look::Dark;
        rememberTheme(theme);
        changeTextSize(0);
    });
    menu->addAction(dark);
    menu->addAction(command("larger", tr("Larger text"), {tr("Ctrl++"), tr("Ctrl+=")}, [this] { changeTextSize(1); }));
    menu->addAction(command("smaller", tr("Smaller text"), {tr("Ctrl+-")}, [this] { changeTextSize(-1); }));
    QAction* clinical = command("clinicalWords", tr("Clinical words"), {}, [this] {
        rememberWording(wording() == Wording::Plain ? Wording::Clinical : Wording::Plain);
        wording_->choose(preferredWording());
    });
    clinical->setToolTip(tr("Sensitivity, specificity, PPV, NPV and cut-off, in the window and in exports"));
    menu->addAction(clinical);
    clinical->setCheckable(true);
    hide->setCheckable(true);
    dark->setCheckable(true);
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        clinical->setChecked(wording() == Wording::Clinical);
        hide->setChecked(viewState_.resultsHidden());
        dark->setChecked(screenTheme().look == Theme::Look::Dark);
    });
    return menu;
}

} // namespace cutpoint
