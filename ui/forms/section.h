#pragma once

#include <QWidget>

#include <functional>
#include <vector>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace cutpoint {

class Document;

/// A heading over rows of controls, each shown only while it applies.
class Section : public QWidget {
public:
    using Condition = std::function<bool()>;
    /// A seldom used field waits behind "More" while it has its default value.
    enum class Use { Often, Seldom };

    Section(Document& document, const QString& title, QWidget* parent);

    void addField(const QString& key, Use use = Use::Often);
    /// Controls side by side, after a label if there is one. A row without a condition always applies.
    void addRow(const QString& label, const std::vector<QWidget*>& controls, const Condition& applies = {});
    /// Puts a control at the right of the heading.
    void addToHeading(QWidget* control);
    Condition fieldApplies(const QString& key) const;

    /// Shows the control with this object name and returns it. If it does not apply, returns the nearest one above,
    /// which is where that is decided. Null if the section has no such control.
    QWidget* uncover(const QString& key);

protected:
    void showRows();

    Document& document_;

private:
    struct Line {
        QWidget* widget = nullptr;
        QWidget* control = nullptr;
        Condition applies;
        Condition hasDefault; ///< for a seldom used field alone
    };

    void showRow(const Line& row);

    QBoxLayout* heading_;
    QToolButton* more_;
    std::vector<Line> rows_;
};

} // namespace cutpoint
