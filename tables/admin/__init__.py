from tables.admin import chips, house_rules, imports, tables

__all__ = ["chips", "house_rules", "imports", "tables"]
