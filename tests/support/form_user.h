#pragma once

#include "tests/support/waiting.h"
#include "ui/document/document.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

#include <limits>
#include <stdexcept>

// What a user does to forms and dialogs, by mouse and keys. Each throws if the user could not have done it.

namespace cutpoint::test {

/// Trains after every edit. A plain document waits for Train once training is slow, which depends on the machine.
struct EagerDocument : Document {
    EagerDocument() { setLongestUnaskedSeconds(std::numeric_limits<double>::infinity()); }
};

/// Neither training nor rewinding.
inline bool isAtRest(const Document& document) {
    const RunPtr& run = document.view().run;
    const bool rewinding =
        run && !run->history.empty() && run->rewoundTo.value_or(run->history.size() - 1) != document.entry();
    return document.activity() == Document::Activity::Idle && !rewinding;
}

inline void waitForTraining(const Document& document) {
    waitUntil([&] { return document.activity() == Document::Activity::Idle; }, "training");
}

/// The control of this name, once it is in sight.
template <class Control = QWidget>
Control& control(const QWidget& form, const QString& key) {
    auto* found = form.findChild<Control*>(key);
    waitUntil([&] { return found && found->isVisible(); }, key);
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    return *found;
}

template <class Dialog>
Dialog& shownDialog() {
    Dialog* found = nullptr;
    waitUntil([&] { return (found = qobject_cast<Dialog*>(QApplication::activeModalWidget())) != nullptr; },
              "a dialog");
    return *found;
}

inline void press(const QWidget& form, const QString& key) {
    QWidget& button = control(form, key);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

/// QTest::mouseMove would move the real pointer instead.
inline void moveMouse(QWidget& widget, QPointF to, Qt::MouseButtons buttons = {}) {
    QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, buttons, {});
    QApplication::sendEvent(&widget, &move);
}

inline void typeInto(const QWidget& form, const QString& key, const QString& text, Qt::Key last = Qt::Key_Return) {
    QWidget& box = control(form, key);
    box.activateWindow();
    box.setFocus();
    waitUntil([&] { return box.hasFocus(); }, "the focus in " + key);
    QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&box, Qt::Key_Delete);
    QTest::keyClicks(&box, text);
    QTest::keyClick(&box, last);
}

/// What the window says of a number that it has refused; empty if nothing.
inline QString refusalIn(const QWidget& form) {
    const auto* note = form.window()->findChild<QWidget*>("numberRefusal");
    return note && note->isVisible() ? note->findChild<QLabel*>()->text() : QString();
}

/// Clicks the row that begins with these words.
inline void clickRow(QAbstractItemView& list, const QString& words, Qt::KeyboardModifiers keys = {}) {
    const QModelIndexList rows = list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, words);
    if (rows.isEmpty())
        throw std::runtime_error("no row " + words.toStdString());
    list.scrollTo(rows.front());
    QTest::mouseClick(list.viewport(), Qt::LeftButton, keys, list.visualRect(rows.front()).center());
}

/// Opens a combo box or a picker, and returns what drops down.
inline QWidget& dropDown(const QWidget& form, const QString& key) {
    QTest::keyClick(&control<QComboBox>(form, key), Qt::Key_Space);
    waitUntil([] { return QApplication::activePopupWidget() != nullptr; }, "the list of " + key);
    return *QApplication::activePopupWidget();
}

inline void chooseIn(const QWidget& form, const QString& key, const QString& words) {
    clickRow(*dropDown(form, key).findChild<QAbstractItemView*>(), words);
}

inline void answerFileDialog(const QString& path) {
    auto& name = control<QLineEdit>(shownDialog<QFileDialog>(), "fileNameEdit");
    name.setText(path);
    QTest::keyClick(&name, Qt::Key_Return);
}

} // namespace cutpoint::test
