"""A class's roster, as a course system exports it or as a list of names."""

from tutor.frontends.classroom.roster.reader import Roster, RosterRow, Student, read_roster

__all__ = ["Roster", "RosterRow", "Student", "read_roster"]
