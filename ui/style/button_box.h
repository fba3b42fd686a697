#pragma once

#include <QDialogButtonBox>

namespace cutpoint {

/// In Qt 6.4, a box passes the focus to its leftmost button, and Tab then skips any button that was added before it.
class ButtonBox : public QDialogButtonBox {
public:
    using QDialogButtonBox::QDialogButtonBox;

protected:
    void showEvent(QShowEvent*) override { setFocusProxy(nullptr); }
};

} // namespace cutpoint
