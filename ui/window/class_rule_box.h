#pragma once

#include "core/metrics/class_table.h"

#include <QComboBox>

namespace cutpoint {

class Document;

/// With more than two classes: how rows are called, and the class in focus. It hides itself otherwise.
class ClassRuleBox : public QWidget {
    Q_OBJECT

public:
    explicit ClassRuleBox(Document& document, QWidget* parent = nullptr);

private:
    void followView();
    void chooseKind(ClassRule::Kind kind);

    Document& document_;
    QComboBox* kind_;
    QComboBox* focus_;
    QStringList names_;
};

} // namespace cutpoint
