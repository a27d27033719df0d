"""What needs a player, most urgent first."""

from briefing.todo.items import Todo, TodoKind
from briefing.todo.listing import todo_list

__all__ = ["Todo", "TodoKind", "todo_list"]
