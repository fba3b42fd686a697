#pragma once

#include <QObject>

class QKeyEvent;

namespace cutpoint {

/// Keeps a window's keys working after one of its controls has been used. Left to itself, a control keeps the focus and
/// takes them: a drop-down reads letters as a search, and a text box has an undo of its own.
class KeyRouter : public QObject {
public:
    explicit KeyRouter(QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool routeKey(QWidget& control, QKeyEvent& event) const;

    QWidget& window_;
    bool focusByMouse_ = false;
};

} // namespace cutpoint
