#pragma once

#include <QDialog>

namespace cutpoint {

/// The pages of `docs`, which are built into the program.
class Manual : public QDialog {
    Q_OBJECT

public:
    explicit Manual(QWidget* parent);
};

} // namespace cutpoint
