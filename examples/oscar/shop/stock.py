"""Fills an empty shop: python manage.py shell -c "import shop.stock" """

from django.core.management import call_command
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product, ProductClass
from oscar.apps.partner.models import Partner

goods, _ = ProductClass.objects.get_or_create(name="Goods")
warehouse, _ = Partner.objects.get_or_create(name="Warehouse")


def add(upc, title, price=None, stock=0, **fields):
    if "parent" not in fields:
        fields["product_class"] = goods
    product, is_new = Product.objects.get_or_create(upc=upc, defaults={"title": title, **fields})
    if is_new and price:
        product.stockrecords.create(partner=warehouse, partner_sku=upc, price=price, num_in_stock=stock)
    if is_new and not product.is_child:
        product.categories.add(create_from_breadcrumbs("Home & Garden"))
    return product


add("TEA-1", "Cast Iron Teapot", "34.50", 5, description="Keeps a litre warm for an hour.")
add("TEA-2", "Glass Teapot", "19.99", 8)
add("TEA-3", "Silver Teapot", "1299.00", 0)
add("MUG-1", "Salt & Stone Mug", "9.00", 20)
apron = add("APRON", "Linen Apron", structure=Product.PARENT)
for size, price in [("Small", "22.00"), ("Large", "24.00")]:
    add(f"APRON-{size[0]}", f"Linen Apron, {size}", price, 3, structure=Product.CHILD, parent=apron)

call_command("rebuild_index", interactive=False)
