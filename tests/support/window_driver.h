#pragma once

#include "core/pipeline/report.h"
#include "tests/support/form_user.h"
#include "ui/panels/dashboard.h"
#include "ui/panels/panel.h"
#include "ui/panels/plot_view.h"
#include "ui/window/main_window.h"
#include "ui/window/message_bar.h"
#include "ui/window/opener.h"
#include "ui/window/project_files.h"
#include "ui/window/threshold_slider.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTest>
#include <QWindow>

namespace cutpoint::test {

/// The real window, worked by mouse and keys.
class WindowDriver {
public:
    explicit WindowDriver(const QString& path = {}, QSize size = {1366, 768}) {
        // Whether an edit trains by itself must not depend on the speed of the machine.
        document.setLongestUnaskedSeconds(std::numeric_limits<double>::infinity());
        window.resize(size);
        window.start(path);
        window.show();
        // Without a window manager, nobody else would give it the focus.
        waitFor([this] { return window.windowHandle()->isExposed(); });
        window.activateWindow();
        if (!waitFor([this] { return window.isActiveWindow(); }))
            qFatal("the window did not appear");
    }

    /// Until training has ended and every panel shows its result. False if that is out of date for no reason given.
    bool settle(int milliseconds = patience) {
        const bool done =
            waitFor([this] { return isAtRest(document) && window.dashboard().isUpToDate(); }, milliseconds);
        QCoreApplication::processEvents();
        return done && (!document.outOfDate() || document.problem());
    }

    template <class Widget = QWidget>
    Widget& find(const QString& name) {
        auto* found = window.findChild<Widget*>(name);
        if (!found)
            qFatal("the window has no %s", qPrintable(name));
        return *found;
    }

    QString text(const QString& label) { return find<QLabel>(label).text(); }
    QString messages() { return window.messages().texts().join('\n'); }
    void trigger(const QString& action) { find<QAction>(action).trigger(); }
    void click(const QString& button) { test::press(window, button); }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }

    void type(const QString& key, const QString& value) {
        if (!find(key).isVisible())
            document.applyRemedy({.key = key}); // uncovers a seldom used setting
        typeInto(window, key, value);
        slider().setFocus();
    }

    void choose(const QString& key, const QString& label) {
        chooseIn(window, key, label);
        window.activateWindow();
        slider().setFocus();
    }

    static void dragTo(QWidget& widget, QPointF to) { moveMouse(widget, to, Qt::LeftButton); }

    ThresholdSlider& slider() { return find<ThresholdSlider>("thresholdSlider"); }
    QPoint onSlider(double threshold) { return QPointF(slider().xOf(threshold), 20).toPoint(); }

    Panel& panel(const QString& figure) {
        for (int index = 0; index < window.dashboard().count(); ++index)
            if (window.dashboard().panel(index).state().figure == figure)
                return window.dashboard().panel(index);
        qFatal("no panel shows %s", qPrintable(figure));
    }

    QPoint onPlot(const QString& figure, QPointF data) {
        panel(figure).plot().repaint();
        return panel(figure).plot().shown().mapping()->toPixel(data).toPoint();
    }

    Confusion counts() {
        return document.view().run->rows(document.view().subset)->thresholds.at(document.cursor().threshold);
    }

    /// The question that the window is asking, if any.
    QMessageBox* question() {
        for (QMessageBox* box : window.findChildren<QMessageBox*>())
            if (box->isVisible())
                return box;
        return nullptr;
    }

    /// False if no question is asked.
    bool answer(QMessageBox::StandardButton button) {
        if (!waitFor([this] { return question() != nullptr; }))
            return false;
        QTest::mouseClick(question()->button(button), Qt::LeftButton);
        window.activateWindow();
        return waitFor(
            [this] { return window.isActiveWindow() || !window.isVisible() || QApplication::activeModalWidget(); });
    }

    bool save(const QString& path, bool embed = false) {
        auto saved = std::make_shared<bool>(false);
        window.files().saveTo(path, embed, [saved] { *saved = true; });
        return waitFor([&] { return *saved || messages().contains("Cannot write"); }) && *saved;
    }

    MainWindow window;
    Document& document = window.document();
};

} // namespace cutpoint::test
