#include "tests/ui/panels/desk.h"

#include <QApplication>
#include <QMenu>
#include <QTest>

namespace cutpoint::test {

Desk::Desk(const std::vector<PanelState>& states, const Experiment& experiment, QSize size) {
    setScreenTheme(screenTheme());
    dashboard.resize(size);
    dashboard.setStates(states);
    dashboard.show();
    document.open(experiment);
    settle();
}

void Desk::settle() {
    waitUntil([this] { return isAtRest(document) && dashboard.isUpToDate(); }, "the panels");
    // A change of font is one event, and the layout that it asks for the next.
    QCoreApplication::sendPostedEvents();
    QCoreApplication::processEvents();
    dashboard.repaint();
}

QPoint Desk::within(double across, double up, int panel) const {
    const QRectF area = plot(panel).shown().mapping()->area;
    return (area.bottomLeft() + QPointF(across * area.width(), -up * area.height())).toPoint();
}

QPoint Desk::at(QPointF data, int panel) const {
    return plot(panel).shown().mapping()->toPixel(data).toPoint();
}

QAbstractButton* Desk::button(const QString& name, int panel) const {
    for (QAbstractButton* each : dashboard.panel(panel).findChildren<QAbstractButton*>())
        if (each->isVisible() && (each->accessibleName().startsWith(name) || each->text().startsWith(name)))
            return each;
    return nullptr;
}

void Desk::click(const QString& name, int panel) const {
    QAbstractButton* const found = button(name, panel);
    if (!found)
        qFatal("there is no button %s", qPrintable(name));
    QTest::mouseClick(found, Qt::LeftButton);
}

void Desk::pick(const QString& name, const QStringList& entries, int panel) const {
    // The click returns only when its menu has closed.
    QTimer::singleShot(0, &dashboard, [entries] {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        for (const QString& entry : entries) {
            const QList<QAction*> actions = menu->actions();
            const auto found =
                std::ranges::find_if(actions, [&](const QAction* action) { return action->text().startsWith(entry); });
            if (found == actions.end())
                qFatal("there is no entry %s", qPrintable(entry));
            QMenu* const next = (*found)->menu();
            menu->setActiveAction(*found);
            QTest::keyClick(menu, Qt::Key_Return);
            menu = next;
        }
    });
    click(name, panel);
}

std::size_t Desk::selectedCount() const {
    return document.cursor().selection ? document.cursor().selection->rows.size() : 0;
}

void dragThrough(QWidget& widget, const QList<QPoint>& points, Qt::MouseButton button) {
    QTest::mousePress(&widget, button, {}, points.first());
    for (const QPoint& point : points.mid(1))
        moveMouse(widget, point, button);
    QTest::mouseRelease(&widget, button, {}, points.last());
}

void doubleClick(QWidget& widget, QPoint at) {
    QTest::mouseClick(&widget, Qt::LeftButton, {}, at);
    QTest::mouseDClick(&widget, Qt::LeftButton, {}, at);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, at);
}

void turnWheel(QWidget& widget, QPoint at, int notches) {
    QWheelEvent wheel(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &wheel);
    widget.repaint();
}

} // namespace cutpoint::test
