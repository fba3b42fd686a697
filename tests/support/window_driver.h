#pragma once

#include "core/pipeline/report.h"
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
#include <QTimer>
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

    /// Returns as soon as it holds, unlike QTest::qWaitFor, which sleeps between looks.
    static bool waitFor(const std::function<bool()>& condition, int milliseconds = 120'000) {
        QTimer tick;
        tick.start(2);
        const QDeadlineTimer deadline(milliseconds);
        while (!condition() && !deadline.hasExpired()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        return condition();
    }

    /// Until training has ended and every panel shows its result. False if that is out of date for no reason given.
    bool settle(int milliseconds = 120'000) {
        const auto settled = [this] {
            const RunPtr& run = document.view().run;
            const bool rewinding =
                run && !run->history.empty() && run->rewoundTo.value_or(run->history.size() - 1) != document.entry();
            return document.activity() == Document::Activity::Idle && !rewinding && window.dashboard().isUpToDate();
        };
        const bool done = waitFor(settled, milliseconds);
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
    void click(const QString& button) { QTest::mouseClick(&find(button), Qt::LeftButton); }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }

    void type(const QString& key, const QString& value) {
        QWidget& box = find(key);
        box.setFocus();
        QTest::keySequence(&box, QKeySequence::SelectAll);
        QTest::keyClicks(&box, value);
        QTest::keyClick(&box, Qt::Key_Return);
        slider().setFocus();
    }

    void choose(const QString& key, const QString& label) {
        auto& box = find<QComboBox>(key);
        const int wanted = box.findText(label);
        if (wanted < 0)
            qFatal("%s does not offer %s", qPrintable(key), qPrintable(label));
        box.showPopup();
        QWidget* list = QApplication::focusWidget();
        QTest::keyClick(list, Qt::Key_Home);
        for (int row = 0; row < wanted; ++row)
            QTest::keyClick(list, Qt::Key_Down);
        QTest::keyClick(list, Qt::Key_Return);
        window.activateWindow();
        slider().setFocus();
    }

    /// With the left button held. QTest::mouseMove would move the real pointer instead.
    static void dragTo(QWidget& widget, QPointF to) {
        QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(&widget, &move);
    }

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
        if (!waitFor([this] { return question() != nullptr; }, 10'000))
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
