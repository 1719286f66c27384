from tables.admin import chips, house_rules, imports, tables, versions

__all__ = ["chips", "house_rules", "imports", "tables", "versions"]
